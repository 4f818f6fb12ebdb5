# shellcheck shell=bash
# Functions that the scripts share. Source it from the top of the checkout.

fail() {
    echo "$*" >&2
    exit 1
}

require_swift() {
    command -v swift >/dev/null ||
        fail "Swift is not on the PATH. Install Swift 6.3 (https://www.swift.org/install/linux/) and try again."
}

as_root() {
    if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# The given column of the given lists.
listed() {
    awk -v column="$1" '!/^#/ && $column { print $column }' "${@:2}"
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

is_on_offer() {
    LC_ALL=C apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null
}

# Prints the first name of ONE|ANOTHER that passes a test.
first_that() {
    local name
    for name in ${2//|/ }; do
        if "$1" "$name"; then echo "$name" && return; fi
    done
    return 1
}

# Installs those packages of the given lists that are missing, as far as apt has them.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local names name missing=() offered=()
    for names in $(listed 1 "$@"); do
        first_that is_installed "$names" >/dev/null || missing+=("$names")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    [[ $EUID -eq 0 ]] || command -v sudo >/dev/null ||
        fail "These packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]%%|*}"

    as_root apt-get update -qq >&2
    for names in "${missing[@]}"; do
        if name=$(first_that is_on_offer "$names"); then
            offered+=("$name")
        else
            echo "This system has no package called ${names//|/ or }." >&2
        fi
    done
    [[ ${#offered[@]} -gt 0 ]] || return 0
    echo "Installing ${offered[*]}" >&2
    (
        # The tests start their own servers on loopback, so Debian must not start any as a service.
        policy=/usr/sbin/policy-rc.d
        if [[ ! -e $policy ]]; then
            trap 'as_root rm -f "$policy"' EXIT
            printf '#!/bin/sh\nexit 101\n' | as_root tee "$policy" >/dev/null
            as_root chmod 755 "$policy"
        fi
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${offered[@]}" >&2
    )
}

# Names every library that the build would fail on, on any distribution.
require_libraries() {
    command -v pkg-config >/dev/null || fail "pkg-config is not on the PATH. Install it and try again."
    local name missing=()
    for name in $(listed 2 deploy/packages); do
        pkg-config --exists "$name" || missing+=("$name")
    done
    [[ ${#missing[@]} -eq 0 ]] ||
        fail "These libraries are missing, by their pkg-config names: ${missing[*]}. Install their development packages."
}

# Puts the Python tools of the tests on the PATH.
use_python_tools() {
    local venv=$PWD/.build/venv
    if ! cmp -s Tests/requirements.txt "$venv/requirements.txt"; then
        /usr/bin/python3 -m venv "$venv"
        "$venv/bin/pip" install --quiet --requirement Tests/requirements.txt
        cp Tests/requirements.txt "$venv/"
    fi
    PATH=$venv/bin:$PATH
}
