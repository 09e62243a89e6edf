"""`sabacc` as its users start it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

SABACC = (sys.executable, "-m", "controller")
LEAVE_THE_DESKTOP = {"WAKEPY_FAKE_SUCCESS": "yes"}  # wakepy then asks nothing of the system


@contextmanager
def started(*arguments, program=SABACC, cwd=None, **environment):
    """Yields the process, with `url` read from what it has `printed` so far."""
    with subprocess.Popen(
        [*program, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
    ) as process:
        try:
            printed = ""
            while not (found := re.search(r"http://[\w.]+:\d+", printed)):
                line = process.stdout.readline()
                assert line, f"it ended, having printed: {printed}"
                printed += line
            process.url, process.printed = found.group(), printed
            yield process
        finally:
            process.kill()


@contextmanager
def party(*options, **how):
    """As `started`, once it has printed everything, and with its `pin`."""
    assert "--data-dir" in options or "XDG_DATA_HOME" in how, "it would use your own table's files"
    quiet = ("--host", "127.0.0.1", "--port", 0, "--no-browser")
    with started("party", *quiet, *options, **LEAVE_THE_DESKTOP | how) as process:
        while "Ctrl-C" not in process.printed:
            line = process.stdout.readline()
            assert line, process.printed
            process.printed += line
        process.pin = re.search(r"PIN is (\d+)", process.printed)[1]
        yield process
