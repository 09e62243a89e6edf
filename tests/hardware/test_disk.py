import os
import stat

import pytest

from hardware import disk
from hardware.disk import PUBLIC, replacing, sync, write_whole


@pytest.fixture
def synced(monkeypatch, tmp_path):
    """What each sync was of, and what the file held at that moment."""

    def fsync(descriptor):
        kind = "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"
        calls.append((kind, (tmp_path / "a").read_bytes()))

    calls = []
    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fsync)
    return calls


def test_the_content_is_synced_before_the_rename_and_the_folder_after(tmp_path, synced):
    write_whole(tmp_path / "a", b"new")
    assert synced == [("file", b"old"), ("folder", b"new")]


def test_windows_is_asked_for_nothing_that_it_lacks(tmp_path, synced, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(disk.sys, "platform", "win32")
        for name in ("fchmod", "fchown", "geteuid"):
            windows.delattr(os, name)
        write_whole(tmp_path / "a", b"new", PUBLIC)
        sync(tmp_path / "a", tmp_path)
    assert synced == [("file", b"old"), ("file", b"new")]


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    write_whole(tmp_path / "a", b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a") as draft:
        draft.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_file_is_private_unless_told_otherwise_and_no_link_is_followed(tmp_path):
    write_whole(tmp_path / "public", b"kept", PUBLIC)
    (tmp_path / "secret").symlink_to("public")
    write_whole(tmp_path / "secret", b"key")
    found = {p.name: (p.read_bytes(), p.lstat().st_mode & 0o777) for p in tmp_path.iterdir()}
    assert found == {"public": (b"kept", 0o644), "secret": (b"key", 0o600)}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_after_sudo_the_file_belongs_to_its_folders_owner(tmp_path):
    os.chown(tmp_path, 990, 991)
    write_whole(tmp_path / "a", b"")
    assert ((tmp_path / "a").stat().st_uid, (tmp_path / "a").stat().st_gid) == (990, 991)
