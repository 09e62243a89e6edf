"""Windows' own Python under Wine, kept in .tools, with the project installed from its wheel."""

import os
import subprocess
import sys
from pathlib import PureWindowsPath

from tests.support.programs import ROOT, program

HOME = ROOT / ".tools/windows"
PYTHON, SITE = HOME / "python", HOME / "site"
VERSION = "3.11"
# Wine 8 lacks this function, which wheels written in Rust need.
FORWARDED = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
AT_START = """
import ctypes, mimetypes
# Wine lacks this too, which pyserial looks up as it is imported. It only translates an error.
ctypes.WinDLL.CM_MapCrToWin32Err = staticmethod(lambda _, usual: usual)
mimetypes.knownfiles.clear()  # Linux's /etc/mime.types would overrule the registry
"""


def on_z(path):
    """A path of this machine, as Wine's programs write it."""
    return str(PureWindowsPath("Z:", path))


ENVIRONMENT = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # no downloads, and no menu entries
    "WINEPATH": on_z(PYTHON / "Library/bin"),
    "PYTHONPATH": on_z(SITE),
    "PYTHONSAFEPATH": "1",  # or the checkout would be imported in place of the wheel
    "LC_ALL": "C.UTF-8",  # for Wine's file names; Python there still has code page 1252
}


def install():
    """Gives the command that starts that Python."""
    wine, library = program("wine"), PYTHON / "bcryptprimitives.dll"
    if not library.exists():
        linker, conda = program("x86_64-w64-mingw32-ld"), program("micromamba")
        create = ["create", "--quiet", "--yes", "--prefix", PYTHON, "--platform", "win-64"]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([conda, *create, *channel, f"python={VERSION}"], check=True)
        (exports := HOME / "forwarded.def").write_text(FORWARDED)
        subprocess.run([linker, "--shared", "-e", "0", "-o", library, exports], check=True)
    pip = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", SITE]
    pip += ["--python-platform", "windows", "--python-version", VERSION]
    subprocess.run(
        [*pip, "--reinstall-package", "sabacc-table", ROOT, "pytest-timeout"], check=True
    )
    (SITE / "sitecustomize.py").write_text(AT_START)
    return wine, str(PYTHON / "python.exe")


def run(*command, typed=""):
    """Its exit status, and all that it printed."""
    done = subprocess.run(
        list(map(str, command)),
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | ENVIRONMENT,
    )
    return done.returncode, done.stdout
