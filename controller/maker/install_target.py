"""The system being installed on. Every change is announced, and a dry run stops at that."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from hardware.disk import PUBLIC, sync, write_whole


class InstallError(Exception):
    pass


@dataclass(frozen=True)
class Target:
    root: Path
    live: bool  # the running system, rather than a tree of files
    dry_run: bool = False
    call: Callable[[Sequence[str]], int] = subprocess.call

    def check_allowed(self) -> None:
        if self.live and not self.dry_run and os.geteuid() != 0:
            raise InstallError("This changes the system. Run it with sudo, or try --dry-run.")

    def run(self, *command: str | Path, remedy: str = "") -> None:
        words = [str(word) for word in command]
        if not self._announce(f"run     {shlex.join(words)}"):
            return
        remedy = remedy or "Mend what it reports above, then run the installer again."
        try:
            status = self.call(words)
        except FileNotFoundError:
            raise InstallError(
                f"There is no {words[0]} here. The installer is for Raspberry Pi OS."
            ) from None
        if status:
            raise InstallError(f"`{shlex.join(words)}` failed. {remedy}")

    def run_live(self, *command: str | Path, remedy: str = "") -> None:
        """A command that acts on the running system, which a scratch root must leave alone."""
        if self.live:
            self.run(*command, remedy=remedy)
        else:
            print(f"skip    {shlex.join(map(str, command))}", flush=True)

    def systemctl(self, *arguments: str) -> None:
        self.run("systemctl", "--quiet", f"--root={self.root}", *arguments)

    def copy(self, source: Path, path: Path) -> None:
        if self._announce(f"write   {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, source.read_bytes(), PUBLIC)

    def link(self, path: Path, to: Path) -> None:
        if self._announce(f"link    {path} -> {to}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            new = path.with_name(f".{path.name}.new")
            new.unlink(missing_ok=True)
            new.symlink_to(to)
            new.replace(path)
            sync(path.parent)

    def remove(self, path: Path) -> None:
        if os.path.lexists(path) and self._announce(f"remove  {path}"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def conclude(self, text: str) -> None:
        print("\n" + ("That was a dry run: nothing has changed." if self.dry_run else text))

    def _announce(self, step: str) -> bool:
        print(step, flush=True)
        return not self.dry_run
