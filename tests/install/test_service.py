import os

import pytest

from controller.config import places
from controller.config.errors import ConfigError
from controller.maker.service import give_to_service, ports_released


@pytest.fixture
def service(tmp_path, monkeypatch):
    """Installs a service in this state, behind a systemctl that only notes what it is told."""
    monkeypatch.setattr(places, "SERVICE_UNIT", tmp_path / "sabacc.service")
    monkeypatch.setattr(places, "SERVICE_DATA_DIR", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    log = tmp_path / "log"

    def install(state, status=0):
        places.SERVICE_UNIT.touch()
        log.touch()
        systemctl = tmp_path / "systemctl"
        systemctl.write_text(
            f"#!/bin/sh\n[ $1 = is-active ] && echo {state} && exit\n"
            f'echo $1 >> "{log}"\nexit {status}'
        )
        systemctl.chmod(0o755)
        return lambda: log.read_text().split()

    return install


def test_the_service_is_stopped_and_comes_back_even_after_ctrl_c(service, tmp_path):
    told = service("active")
    with pytest.raises(KeyboardInterrupt), ports_released(tmp_path, lambda question: True) as free:
        assert (free, told()) == (True, ["stop"])
        raise KeyboardInterrupt
    assert told() == ["stop", "start"]


@pytest.mark.parametrize(
    ("state", "folder", "free", "verbs"),
    [
        ("active", ".", False, []),
        ("active", "other", True, []),
        ("inactive", ".", True, []),
        ("failed", ".", True, ["start"]),
    ],
)
def test_nothing_is_stopped_without_a_yes(service, tmp_path, state, folder, free, verbs):
    told = service(state)
    with ports_released(tmp_path / folder, lambda question: False) as released:
        assert released == free
    assert told() == verbs


def test_a_refusal_to_stop_asks_for_sudo(service, tmp_path):
    service("active", status=1)
    with pytest.raises(ConfigError, match="sudo"), ports_released(tmp_path, lambda question: True):
        pytest.fail("the ports are still held")


def test_files_made_under_sudo_go_to_the_owner_of_their_directory(tmp_path):
    owner = os.geteuid() or 990
    os.chown(tmp_path, owner, -1)
    (tmp_path / "variants").mkdir()
    (tmp_path / "variants" / "mine.toml").touch()
    give_to_service(tmp_path)
    assert {path.stat().st_uid for path in [tmp_path, *tmp_path.rglob("*")]} == {owner}
