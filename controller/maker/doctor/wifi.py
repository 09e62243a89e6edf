"""Whether this computer's Wi-Fi saves power, which makes it slow to hear phones and live cards."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from controller.maker.doctor import Finding
from controller.maker.install_steps import IW, radios


def check_power_saving(root: Path = Path("/")) -> Iterator[Finding]:
    for radio in radios(root):
        try:
            command = [str(root / IW), "dev", radio, "get", "power_save"]
            answer = subprocess.run(command, capture_output=True, text=True, timeout=5).stdout
        except (OSError, subprocess.TimeoutExpired):
            answer = ""
        match answer.strip():
            case "Power save: off":
                yield Finding("ok", f"Wi-Fi power saving is off on {radio}.")
            case "Power save: on":
                yield Finding(
                    "note",
                    f"Wi-Fi power saving is on for {radio}, so phones and live cards may lag.",
                    "On a Pi, `sudo ./install.sh` turns it off for good. Until the next boot, "
                    f"so does `sudo iw dev {radio} set power_save off`.",
                )
            case _:
                yield Finding(
                    "note",
                    f"Wi-Fi power saving was not checked on {radio}: `iw` gave no answer.",
                    "Run `sudo apt install iw`.",
                )
