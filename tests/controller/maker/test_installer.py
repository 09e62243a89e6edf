import json
import os
import re
import subprocess
import sys
from configparser import ConfigParser
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config import paths
from controller.maker.install_source import requirement
from controller.maker.install_steps import KIOSK, TABLE, install, undo
from controller.maker.install_target import InstallError
from tests.support.programs import ROOT, program
from tests.support.scratch_root import ScratchRoot, add_radio

WANTS = "etc/systemd/system/multi-user.target.wants"


@pytest.fixture
def root(tmp_path):
    return ScratchRoot(tmp_path)


@pytest.fixture
def sudo(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)


def add_table(root):
    data = root.path / paths.SERVICE_DATA_DIR.relative_to("/")
    data.mkdir(parents=True)
    (data / "table.toml").write_text("# mine")


def test_an_install_lays_out_an_enabled_service_and_the_command(root):
    install(root.target(), kiosk=None)
    assert root.tree() == {
        *TABLE.files.values(),
        f"{WANTS}/sabacc.service",
        f"{WANTS}/sabacc-poweroff.path",
        "opt/sabacc/venv",
        "opt/sabacc/venv-a/bin/sabacc",
        "usr/local/bin/sabacc",
    }
    assert str(paths.SERVICE_UNIT.relative_to("/")) in root.tree()
    assert os.access(root.path / "usr/local/bin/sabacc", os.X_OK)
    assert "--system-site-packages" in root.commands[0]
    assert root.commands[1].endswith(f" sabacc-table[mqtt] @ {ROOT.as_uri()}")


def test_a_scratch_root_gets_no_command_that_acts_elsewhere(root):
    install(root.target(), kiosk=True)
    undo(root.target(), purge=True)
    assert root.commands
    assert all(str(root.path) in command for command in root.commands)


def test_on_a_pi_packages_and_users_come_before_the_service_starts(root, sudo, capsys):
    install(root.target(live=True), kiosk=None)
    steps = ["python3-lgpio", "-m venv", "systemd-sysusers", "daemon-reload", "trigger"]
    steps += ["restart sabacc"]
    order = [next(n for n, line in enumerate(root.commands) if step in line) for step in steps]
    assert order == sorted(order)
    assert "sudo sabacc setup" in capsys.readouterr().out


def test_the_log_is_kept_although_the_system_and_raspi_config_say_otherwise(root, sudo):
    install(root.target(live=True), kiosk=None)
    for place in "usr/lib/systemd/journald.conf.d/40-rpi", "etc/systemd/journald.conf.d/80-raspi":
        (root.path / place).parent.mkdir(parents=True, exist_ok=True)
        (root.path / f"{place}.conf").write_text("[Journal]\nStorage=volatile\n")
    command = [program("systemd-analyze"), f"--root={root.path}", "cat-config"]
    merged = subprocess.check_output([*command, "systemd/journald.conf"], text=True)
    assert re.findall(r"^Storage=(\w+)", merged, re.M) == ["volatile", "volatile", "persistent"]
    assert "journalctl --flush" in root.commands


@pytest.mark.parametrize("failing", [None, "power_save", "NetworkManager"])
def test_wifi_power_saving_is_turned_off_now_and_at_each_boot(root, sudo, failing):
    add_radio(root.path, "wlan0", "up")
    add_radio(root.path, "wlan1", "down")
    root.failing = failing
    install(root.target(live=True), kiosk=None)
    [command] = [line for line in root.commands if "power_save" in line]
    assert command.endswith("iw dev wlan0 set power_save off")
    assert "restart sabacc" in root.commands[-1]
    settings = ConfigParser()
    settings.read(root.path.glob("etc/NetworkManager/conf.d/*.conf"))
    assert settings["connection"]["wifi.powersave"] == "2"


def test_without_sudo_nothing_is_tried(root, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(InstallError, match="sudo"):
        install(root.target(live=True), kiosk=None)
    assert not root.commands


def test_an_upgrade_swaps_the_venv_and_keeps_the_data_and_the_kiosk(root):
    install(root.target(), kiosk=True)
    add_table(root)
    before = root.tree()
    install(root.target(), kiosk=None)
    assert root.tree() == {name.replace("venv-a", "venv-b") for name in before}
    assert (root.path / "usr/local/bin/sabacc").resolve().parent.parent.name == "venv-b"
    install(root.target(), kiosk=False)
    assert root.tree() == {name for name in before if "kiosk" not in name}


@pytest.mark.parametrize("before", ["graphical.target", "multi-user.target"])
@pytest.mark.parametrize("remove", [partial(install, kiosk=False), partial(undo, purge=False)])
def test_a_desktop_image_boots_without_its_desktop_while_it_has_the_kiosk(root, before, remove):
    (vendor := root.path / "usr/lib/systemd/system").mkdir(parents=True)
    for name in "graphical.target", "multi-user.target", "lightdm.service":
        (vendor / name).write_text("[Unit]\n")
    default = root.path / "etc/systemd/system/default.target"
    default.parent.mkdir(parents=True)
    default.symlink_to(f"/usr/lib/systemd/system/{before}")
    default.with_name("display-manager.service").symlink_to(vendor / "lightdm.service")
    for kiosk in True, None:
        install(root.target(), kiosk=kiosk)
        assert default.readlink().name == "multi-user.target"
    remove(root.target())
    assert default.readlink().name == before


@pytest.mark.parametrize("failing", ["pip install", "--version"])
def test_a_failed_upgrade_leaves_the_table_running(root, sudo, failing):
    install(root.target(), kiosk=None)
    root.failing = failing
    with pytest.raises(InstallError, match="The table is as it was"):
        install(root.target(live=True), kiosk=None)
    assert (root.path / "usr/local/bin/sabacc").resolve(strict=True).parent.parent.name == "venv-a"
    assert not any(line.startswith("systemctl restart") for line in root.commands)


def test_undo_keeps_the_data_unless_told_to_purge(root, sudo):
    install(root.target(), kiosk=True)
    add_table(root)
    (root.path / "etc/passwd").write_text("sabacc:x:990:990::/:/usr/sbin/nologin\n")
    undo(root.target(live=True), purge=False)
    assert root.tree() == {"etc/passwd", "var/lib/sabacc/table.toml"}
    assert "userdel sabacc" not in root.commands
    undo(root.target(live=True), purge=True)
    assert root.tree() == {"etc/passwd"}
    assert [line for line in root.commands if "userdel" in line] == ["userdel sabacc"]


def test_a_dry_run_lists_the_steps_and_changes_nothing(root, capsys):
    install(root.target(), kiosk=None)
    tree, commands = root.tree(), list(root.commands)
    install(root.target(live=True, dry_run=True), kiosk=True)
    undo(root.target(live=True, dry_run=True), purge=True)
    assert (root.tree(), root.commands) == (tree, commands)
    assert "run     apt-get install" in capsys.readouterr().out


def test_the_script_needs_only_the_standard_library(tmp_path):
    bare = tmp_path / "python3"
    bare.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')
    bare.chmod(0o755)
    arguments = ["--dry-run", "--kiosk", "--root", str(tmp_path / "root")]
    script = subprocess.run(
        [ROOT / "install.sh", *arguments],
        cwd=tmp_path,
        env={"PATH": f"{tmp_path}:{os.defpath}"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "sabacc-kiosk.service" in script.stdout
    assert script.stdout == CliRunner().invoke(main, ["install", *arguments]).output
    assert not (tmp_path / "root").exists()


def test_every_file_in_the_systemd_folder_has_a_place():
    assert {path.name for path in Path(ROOT, "systemd").iterdir()} == {*TABLE.files, *KIOSK.files}


def test_a_copy_outside_a_checkout_installs_what_it_was_made_from():
    git = {"url": "file:///table", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert requirement(json.dumps(git)) == "git+file:///table@abc"
    assert requirement('{"url": "file:///t.whl", "archive_info": {}}') == "file:///t.whl"
    with pytest.raises(InstallError, match=r"sudo \./install\.sh"):
        requirement('{"url": "file:///table", "dir_info": {}}')
