"""A backup as it comes back from other programs, and one whose settings no longer suit."""

import shutil
from unicodedata import normalize
from zipfile import ZipFile

import pytest

from controller.backup.archive import MANIFEST
from tests.support.backups import sabacc, table_in

CLUTTER = [".DS_Store", "variants/.DS_Store", "variants/._x.toml", "cards/Thumbs.db", "desktop.ini"]
NAMINGS = {
    "plain": lambda name: name,
    "in a folder": lambda name: f"My table/{name}",
    "by tar": lambda name: f"./{name}",
    "by PowerShell": lambda name: f"table/{name}".replace("/", "\\"),
    "on a Mac": lambda name: normalize("NFD", f"стол/{name}").encode().decode("cp437"),
    "on a Russian Windows": lambda name: name.encode("cp866").decode("cp437"),
}


@pytest.fixture(scope="module")
def table(ours, tmp_path_factory):
    """With a name that has a letter which a Mac decomposes."""
    folder = shutil.copytree(ours, tmp_path_factory.mktemp("table") / "data")
    (folder / "variants/мой.toml").write_text("# mine")
    sabacc("backup", folder.with_name("table.zip"), folder)
    return folder.with_name("table.zip"), table_in(folder)


@pytest.mark.parametrize("naming", NAMINGS)
def test_it_restores_once_zipped_again(table, tmp_path, naming):
    named = NAMINGS[naming]
    with ZipFile(table[0]) as old, ZipFile(tmp_path / "new.zip", "w") as new:
        for name in ("variants/", "cards/", *CLUTTER):
            new.writestr(named(name), "")
        new.writestr(f"__MACOSX/{named('._' + MANIFEST)}", "")
        for name in reversed(old.namelist()):
            new.writestr(named(name), old.read(name))
    assert sabacc("restore", tmp_path / "new.zip", tmp_path / "data").exit_code == 0
    assert table_in(tmp_path / "data") == table[1]


@pytest.mark.parametrize("named", ["down/table", "down", f"down/table/{MANIFEST}"])
def test_it_restores_once_unpacked(table, tmp_path, named):
    shutil.unpack_archive(table[0], tmp_path / "down/table")
    for name in (*CLUTTER, "holiday.jpg"):
        (tmp_path / "down/table" / name).touch()
    assert sabacc("restore", tmp_path / named, tmp_path / "data").exit_code == 0
    assert table_in(tmp_path / "data") == table[1]
    assert (tmp_path / "data/cards/table.key").stat().st_mode & 0o077 == 0


def test_an_unpacked_one_must_be_whole_and_alone(table, tmp_path):
    for name in ("a", "b"):
        shutil.unpack_archive(table[0], tmp_path / name)
    assert "holds several backups" in sabacc("restore", tmp_path, tmp_path / "data").output
    (tmp_path / "a/journal.db").unlink()
    assert '"journal.db" is missing' in sabacc("restore", tmp_path / "a", tmp_path / "data").output
    assert not (tmp_path / "data").exists()


LIVE = '[[seat]]\nlive_cards = ["A1", "A2", "A3", "A4"]'


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('[game]\nvariant = "gone"\n[[seat]]', '"gone" is not known'),
        ("[game]\nanti = 5\n[[seat]]", 'Did you mean "ante"?'),
        (LIVE, "table.key is missing or damaged"),
        ('[web]\nhost = "127.0.0.1"\n[[seat]]', "Start the table to play on."),
    ],
)
def test_it_says_what_will_stop_the_table_from_starting(ours, tmp_path, settings, said):
    old = shutil.copytree(ours, tmp_path / "old")
    (old / "table.toml").write_text(settings)
    (old / "cards/table.key").unlink()
    sabacc("backup", tmp_path / "table.zip", old)
    output = sabacc("restore", tmp_path / "table.zip", tmp_path / "new").output
    assert said in output and ("will not start" in output) != ("Start the table" in output)


def test_it_says_so_when_the_address_was_the_old_computers(tmp_path, monkeypatch):
    def bind(self, address):
        raise OSError("Cannot assign requested address")

    (tmp_path / "table.toml").write_text('[web]\nhost = "192.0.2.1"\n[[seat]]')
    sabacc("backup", tmp_path / "table.zip", tmp_path)
    monkeypatch.setattr("socket.socket.bind", bind)
    output = sabacc("restore", tmp_path / "table.zip", tmp_path / "new").output
    assert "192.0.2.1 is not an address of this computer" in output
