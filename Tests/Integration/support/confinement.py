"""Applies the limits of a systemd unit to a process, without systemd. It takes root.

It follows systemd.exec(5). A directive that it does not know is an error, so that none goes untried unnoticed.
"""

import ctypes
import errno
import os
import socket
from pathlib import Path

from .programs import output_of

ALLOW, REFUSE, EQUALS, MASKED = 0x7FFF0000, 0x00050000, 4, 7
NEW_NAMESPACES = [0x80, 0x20000, 0x2000000, 0x4000000, 0x8000000, 0x10000000, 0x20000000, 0x40000000]
PROTECTED = {
    "ProtectControlGroups": ["/sys/fs/cgroup"],
    "ProtectKernelTunables": ["/proc/sys", "/sys"],
}
REFUSED = {
    "LockPersonality": ["personality"],
    "PrivateDevices": ["@raw-io"],
    "ProtectClock": ["@clock"],
    "ProtectKernelLogs": ["syslog"],
    "ProtectKernelModules": ["@module"],
    "RestrictNamespaces": ["clone3", "setns", "unshare"],
    "RestrictRealtime": ["sched_setattr", "sched_setscheduler"],
    "RestrictSUIDSGID": ["openat2"],
}
# The file system below is as strict as these can be, and so is a filter for one architecture.
ALWAYS = {"NoNewPrivileges", "PrivateTmp", "ProtectHome", "ProtectSystem", "SystemCallArchitectures"}
READ = {"AmbientCapabilities", "CapabilityBoundingSet", "RestrictAddressFamilies", "SystemCallFilter"}
NO_LIMITS = {"Environment", "EnvironmentFile", "ExecReload", "ExecStart", "RemoveIPC", "Restart", "RestartSec"} | {
    "StateDirectory", "StateDirectoryMode", "SystemCallErrorNumber", "Type", "UMask", "User",
}  # fmt: skip


class Comparison(ctypes.Structure):
    _fields_ = [("argument", ctypes.c_uint), ("test", ctypes.c_int), ("a", ctypes.c_uint64), ("b", ctypes.c_uint64)]


def system_calls(names: list[str]) -> set[str]:
    """With each of systemd's groups spelt out."""
    groups = [name for name in names if name.startswith("@")]
    lines = output_of("systemd-analyze", "syscall-filter", *groups).splitlines() if groups else []
    members = [line.strip() for line in lines if line.startswith(" ") and "#" not in line]
    return set(names) - set(groups) | (system_calls(members) if members else set())


class Confinement:
    def __init__(self, unit: str) -> None:
        section = unit.split("[Service]")[1].split("[Install]")[0]
        self.keys = dict(line.split("=", 1) for line in section.splitlines() if line and not line.startswith("#"))
        assert set(self.keys) - {*PROTECTED, *REFUSED, *ALWAYS, *READ, *NO_LIMITS} == set()

    def run(self, folder: Path, *command: str, files: dict[str, Path], groups: list[int]) -> str:
        """As `nobody`, with `folder` for the state, and in a new network, where no group may ping."""
        self.write_filter(folder / "filter")
        mounts = ["--ro-bind", "/", "/", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/tmp", "--tmpfs", "/run"]
        mounts += ["--tmpfs", "/var/lib", "--bind", str(folder), "/var/lib/vitrine", "--chdir", "/var/lib/vitrine"]
        read_only = {path: Path(path) for key, paths in PROTECTED.items() if key in self.keys for path in paths}
        mounts += [word for place, path in (read_only | files).items() for word in ("--ro-bind", str(path), place)]
        ambient, bounding = (self.capabilities(key) for key in ("AmbientCapabilities", "CapabilityBoundingSet"))
        user = ["--reuid=65534", "--regid=65534", f"--groups={','.join(map(str, [65534, *groups]))}", "--no-new-privs"]
        user += [f"--inh-caps={ambient}", f"--ambient-caps={ambient}", f"--bounding-set={bounding}"]
        os.chown(folder, 65534, 65534)
        with (folder / "filter").open("rb") as rules:
            sandbox = ["bwrap", *mounts, "--unshare-net", "--cap-add", "ALL", "--seccomp", str(rules.fileno())]
            env = {"PATH": "/usr/local/bin:/usr/bin", "HOME": "/var/lib/vitrine"}
            # What a failure prints is the result too.
            whole = ["sh", "-c", '"$@" 2>&1 || true', "sh", *command]
            return output_of(*sandbox, "setpriv", *user, *whole, env=env, pass_fds=[rules.fileno()])

    def capabilities(self, key: str) -> str:
        return ",".join(["-all", *(f"+{name[4:].lower()}" for name in self.keys.get(key, "").split())])

    def write_filter(self, path: Path) -> None:
        library = ctypes.CDLL("libseccomp.so.2")
        library.seccomp_init.restype = ctypes.c_void_p
        rules = ctypes.c_void_p(library.seccomp_init(REFUSE | getattr(errno, self.keys["SystemCallErrorNumber"])))

        def add(action: int, name: str, *tests: Comparison) -> None:
            number = library.seccomp_syscall_resolve_name(name.encode())
            if number >= 0:
                array = (Comparison * len(tests))(*tests)
                assert library.seccomp_rule_add_array(rules, action, number, len(tests), array) == 0, name

        refused = system_calls([name for key, names in REFUSED.items() if key in self.keys for name in names])
        for name in system_calls(self.keys["SystemCallFilter"].split()) - refused - {"clone", "socket"}:
            add(ALLOW, name)
        for family in self.keys["RestrictAddressFamilies"].split():
            add(ALLOW, "socket", Comparison(0, EQUALS, getattr(socket, family), 0))
        add(ALLOW, "clone", Comparison(0, MASKED, sum(NEW_NAMESPACES), 0))
        # No filter can read their flags, so systemd makes them seem absent, and libc does without.
        for name in refused & {"clone3", "openat2"}:
            add(REFUSE | errno.ENOSYS, name)
        with path.open("wb") as file:
            assert library.seccomp_export_bpf(rules, file.fileno()) == 0
