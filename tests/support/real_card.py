"""A live card whose firmware runs in real MicroPython, in a heap of 200 KB."""

import json
import subprocess
import threading
import time
from contextlib import suppress

from firmware.clock import DEBOUNCE_MS
from hardware.virtual.machine_esp32 import CONTROLS, Esp32
from tests.support.programs import ROOT, program


class RealCard:
    def __init__(self, folder, card_id, enrolment, host, port):
        settings = {"ssid": "", "password": "", "secret": enrolment.enrol(card_id)}
        folder.mkdir()
        (folder / "card.json").write_text(json.dumps(settings | {"host": host, "port": port}))
        (folder / "table.der").write_bytes(enrolment.certificate())
        self.chip = Esp32(card_id, fast=True, clock=time.monotonic, spend=float)
        self.printed = []
        script = ROOT / "tests/support/micropython_card.py"
        self.process = subprocess.Popen(
            [program("micropython"), "-X", "heapsize=200K", script],
            cwd=folder,
            env={"MICROPYPATH": str(ROOT)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def press(self, control):
        self._looks = []
        self.chip.contacts = frozenset([control])

    def _look(self, pin):
        """The finger lifts once the firmware has seen it for longer than the debounce."""
        if pin in (CONTROLS[control] for control in self.chip.contacts):
            if self._looks[2:] and self._looks[-2] - self._looks[1] > 2 * DEBOUNCE_MS / 1000:
                self.chip.contacts = frozenset()
            self._looks.append(time.monotonic())

    def close(self):
        with self.process:
            self.process.kill()
            self._thread.join()
        assert not (self.printed or self.chip.rejected), ("".join(self.printed), self.chip.rejected)

    def _serve(self):
        with suppress(BrokenPipeError), open(self.process.stdout.fileno(), closefd=False) as lines:
            for line in lines:
                if not line.startswith("["):
                    self.printed.append(line)
                elif line.endswith("\n"):
                    head, tab, data = line.partition("\t")
                    name, args = json.loads(head)
                    if name == "read_pin":
                        self._look(*args)
                    result = getattr(self.chip, name)(*args, *[bytes.fromhex(data)] * len(tab))
                    self.process.stdin.write(json.dumps(result, default=bytes.hex).encode() + b"\n")
