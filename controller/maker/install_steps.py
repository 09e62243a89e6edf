"""Installing and uninstalling, step by step. Either can be run again after an interruption.

The tests install into a scratch folder, without apt, users, udev or a running systemd.
"""

import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from controller.maker.install_source import source
from controller.maker.install_target import InstallError, Target

HOME = "opt/sabacc"
COMMAND = "usr/local/bin/sabacc"
DATA = "var/lib/sabacc"
IW = "usr/sbin/iw"
UNITS = "etc/systemd/system"
FORMER_BOOT = f"{HOME}/former-boot"  # a link that names the default target before the kiosk
NO_DESKTOP = "multi-user.target"


@dataclass(frozen=True)
class Part:
    user: str
    packages: tuple[str, ...]
    files: dict[str, str]  # where each file of systemd/ goes
    units: tuple[str, ...]  # those to enable and start

    def is_on(self, target: Target) -> bool:
        return all((target.root / UNITS / unit).exists() for unit in self.units)


TABLE = Part(
    user="sabacc",
    # lgpio has no usable wheel for Python 3.13. avahi answers to the .local name.
    packages=("python3-venv", "python3-lgpio", "libusb-1.0-0", "avahi-daemon", "iw"),
    files={
        "sabacc.sysusers": "etc/sysusers.d/sabacc.conf",
        "sabacc.modprobe": "etc/modprobe.d/sabacc.conf",
        "sabacc.networkmanager": "etc/NetworkManager/conf.d/sabacc.conf",
        # The number puts it after the system's own file (40) and raspi-config's (80).
        "sabacc.journald": "etc/systemd/journald.conf.d/90-sabacc.conf",
        "70-sabacc.rules": "etc/udev/rules.d/70-sabacc.rules",
        "sabacc-poweroff.service": f"{UNITS}/sabacc-poweroff.service",
        "sabacc-poweroff.path": f"{UNITS}/sabacc-poweroff.path",
        "sabacc.service": f"{UNITS}/sabacc.service",
    },
    units=("sabacc-poweroff.path", "sabacc.service"),
)
KIOSK = Part(
    user="sabacc-kiosk",
    packages=("cage", "chromium", "kbd", "libpam-systemd", "xwayland"),
    files={
        "sabacc-kiosk.sysusers": "etc/sysusers.d/sabacc-kiosk.conf",
        "70-sabacc-kiosk.rules": "etc/udev/rules.d/70-sabacc-kiosk.rules",
        "sabacc-kiosk.service": f"{UNITS}/sabacc-kiosk.service",
    },
    units=("sabacc-kiosk.service",),
)


def install(target: Target, *, kiosk: bool | None) -> None:
    target.check_allowed()
    project, folder = source()
    if kiosk is None:
        kiosk = KIOSK.is_on(target)
    parts = (TABLE, KIOSK) if kiosk else (TABLE,)
    units = [unit for part in parts for unit in part.units]

    target.run_live("apt-get", "update")
    target.run_live("apt-get", "install", "--yes", *(p for part in parts for p in part.packages))
    old_venv = _switch_to_new_venv(target, project)
    if kiosk:
        _boot_without_desktop(target)
    else:
        _remove(target, KIOSK)
        _boot_as_before(target)
    for part in parts:
        for name, place in part.files.items():
            target.copy(folder / name, target.root / place)
    target.systemctl("enable", *units)
    target.run_live("systemd-sysusers", *(f"{part.user}.conf" for part in parts))
    _reload(target)
    _keep_the_log(target)
    _stop_power_saving(target)
    target.run_live(
        "udevadm", "trigger", *(f"--subsystem-match={s}" for s in ("gpio", "tty", "usb", "input"))
    )
    target.run_live(
        "systemctl",
        "restart",
        *units,
        remedy="Everything is installed, but the table did not start: `journalctl -u sabacc -e` "
        "says why, and `sudo sabacc doctor` gives a remedy.",
    )
    target.remove(old_venv)
    target.conclude(_next_step(target))


def undo(target: Target, *, purge: bool) -> None:
    target.check_allowed()
    for part in KIOSK, TABLE:
        _remove(target, part)
    _boot_as_before(target)
    _reload(target)
    target.remove(target.root / COMMAND)
    target.remove(target.root / HOME)
    if not purge:
        # The users stay too, so that no later account inherits the files with their number.
        target.conclude(f"Uninstalled. The table's data stays in {target.root / DATA}.")
        return
    target.remove(target.root / DATA)
    for part in KIOSK, TABLE:
        if _has_user(target, part.user):
            target.run_live("userdel", part.user)
    target.conclude("Uninstalled, and the table's data is deleted.")


def radios(root: Path) -> list[str]:
    """The Wi-Fi interfaces that are in use."""
    found = sorted(link.parent for link in root.glob("sys/class/net/*/phy80211"))
    return [each.name for each in found if (each / "operstate").read_text().strip() == "up"]


def _keep_the_log(target: Target) -> None:
    target.run_live("systemctl", "restart", "systemd-journald")
    target.run_live("journalctl", "--flush")
    # This lets the group adm read the new folder, as it could the log in memory.
    target.run_live("systemd-tmpfiles", "--create", "--prefix=/var/log/journal")


def _stop_power_saving(target: Target) -> None:
    """NetworkManager applies its file only as it connects, and reconnecting would end an SSH login.

    A radio may have no such setting. That is no reason to leave the table stopped.
    """
    for radio in radios(target.root):
        with suppress(InstallError):
            target.run_live(target.root / IW, "dev", radio, "set", "power_save", "off")
    with suppress(InstallError):
        target.run_live("systemctl", "try-reload-or-restart", "NetworkManager")


def _switch_to_new_venv(target: Target, project: str) -> Path:
    """Build beside the venv in use, which a failed upgrade leaves running. Return the old one."""
    current = target.root / HOME / "venv"
    new, old = current.with_name("venv-a"), current.with_name("venv-b")
    if current.is_symlink() and current.readlink().name == new.name:
        new, old = old, new
    remedy = "The table is as it was. Check the network and the free space, then try again."
    # The system's Python, with its site packages, because apt's lgpio is there.
    target.run("/usr/bin/python3", "-m", "venv", "--clear", "--system-site-packages", new)
    target.run(new / "bin/pip", "install", "--quiet", "--no-cache-dir", project, remedy=remedy)
    target.run(new / "bin/sabacc", "--version", remedy=remedy)
    target.run_live("sync")
    target.link(current, Path(new.name))
    target.link(target.root / COMMAND, current / "bin/sabacc")
    return old


def _boot_without_desktop(target: Target) -> None:
    default = target.root / UNITS / "default.target"
    former = default.readlink().name if default.is_symlink() else "graphical.target"
    if former != NO_DESKTOP and default.with_name("display-manager.service").is_symlink():
        target.link(target.root / FORMER_BOOT, Path(former))
        target.systemctl("set-default", NO_DESKTOP)


def _boot_as_before(target: Target) -> None:
    if (former := target.root / FORMER_BOOT).is_symlink():
        target.systemctl("set-default", former.readlink().name)
        target.remove(former)


def _remove(target: Target, part: Part) -> None:
    if part.is_on(target):
        target.run_live("systemctl", "stop", *part.units)
        target.systemctl("disable", *part.units)
    for place in part.files.values():
        target.remove(target.root / place)


def _reload(target: Target) -> None:
    target.run_live("systemctl", "daemon-reload")
    target.run_live("udevadm", "control", "--reload")


def _has_user(target: Target, user: str) -> bool:
    passwd = target.root / "etc/passwd"
    return passwd.exists() and f"\n{user}:" in f"\n{passwd.read_text()}"


def _next_step(target: Target) -> str:
    if not target.live:
        return f"Installed under {target.root}. The running system is untouched."
    if (target.root / DATA / "table.toml").exists():
        return "Installed. The table is running."
    return (
        f"Installed. The wall is at http://{socket.gethostname().partition('.')[0]}.local:8023/\n"
        "For live cards, first run: sudo sabacc flash --cards\n"
        "Next, plug in the table's parts and run: sudo sabacc setup\n"
        "For the dealer's PIN, run: sudo sabacc pin"
    )
