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

# Installs those packages of the given lists that are missing.
install_packages() {
    command -v apt-get >/dev/null || {
        echo "This is not Debian, so install the equivalents of the packages in $* yourself." >&2
        return
    }
    local package missing=()
    while read -r package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done < <(grep -hvE '^(#|$)' "$@")
    [[ ${#missing[@]} -gt 0 ]] || return 0
    [[ $EUID -eq 0 ]] || command -v sudo >/dev/null ||
        fail "These packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"

    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    (
        # The tests start their own servers on loopback, so Debian must not start any as a service.
        policy=/usr/sbin/policy-rc.d
        if [[ ! -e $policy ]]; then
            trap 'as_root rm -f "$policy"' EXIT
            printf '#!/bin/sh\nexit 101\n' | as_root tee "$policy" >/dev/null
            as_root chmod 755 "$policy"
        fi
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    )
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
