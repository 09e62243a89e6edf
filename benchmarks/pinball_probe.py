"""Runs inside Mission Pinball Framework, and times its switches as `edges` times ours."""

import os
import threading
import time
from statistics import median
from typing import Any

from mpf.core.custom_code import CustomCode


class Probe(CustomCode):  # type: ignore[misc]
    def on_load(self) -> None:
        self.machine.events.add_handler("reset_complete", self._ready)
        self._heard = threading.Event()
        self._heard_at = 0.0

    def _ready(self, **kwargs: Any) -> None:
        os.write(1, b"\nprobe ready\n")  # in one piece, between the lines of its log
        self.machine.switch_controller.add_switch_handler("s_pulse", self._handler)
        threading.Thread(target=self._press, daemon=True).start()

    def _handler(self) -> None:
        self._heard_at = time.monotonic()
        self._heard.set()

    def _press(self) -> None:
        """From another thread, which is where a GPIO library's edges come from."""
        send = self.machine.clock.loop.call_soon_threadsafe
        switch, took = self.machine.switch_controller.process_switch, []
        for _ in range(int(os.environ["PROBE_PRESSES"])):
            time.sleep(0.005)
            self._heard.clear()
            pressed = time.monotonic()
            send(switch, "s_pulse", 1, True)
            self._heard.wait()
            took.append(self._heard_at - pressed)
            send(switch, "s_pulse", 0, True)
        os.write(1, f"\nprobe median {median(took)}\n".encode())
