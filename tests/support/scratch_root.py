import subprocess
from pathlib import Path

from controller.maker.install_target import Target
from tests.support.programs import program


class ScratchRoot:
    """A tree to install into. Only `systemctl --root` really runs; the rest is recorded."""

    def __init__(self, path):
        self.path = path
        self.commands = []
        self.failing = None  # a command that holds this text fails
        self._systemctl = program("systemctl")

    def target(self, *, live=False, dry_run=False):
        return Target(self.path, live, dry_run, self._call)

    def tree(self):
        paths = (path for path in self.path.rglob("*") if path.is_symlink() or path.is_file())
        return {str(path.relative_to(self.path)) for path in paths}

    def _call(self, words):
        line = " ".join(words)
        self.commands.append(line)
        if self.failing and self.failing in line:
            return 1
        if f"--root={self.path}" in words:
            return subprocess.call([self._systemctl, *words[1:]])
        if words[1:3] == ["-m", "venv"]:
            add_program(Path(words[-1], "bin", "sabacc"))
        return 0


def add_program(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o755)


def add_radio(root, name, state):
    (root / "sys/class/net" / name / "phy80211").mkdir(parents=True)
    (root / "sys/class/net" / name / "operstate").write_text(f"{state}\n")
