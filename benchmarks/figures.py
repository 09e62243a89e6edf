"""What a benchmark reports."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    found: str
    target: str = ""
    met: bool | None = None  # None where there is no target

    def __str__(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        return f"| {self.measure} | {self.found} | {self.target} | {verdict} |"


def percentile(samples: Sequence[float], share: float) -> float:
    return sorted(samples)[math.ceil(share * len(samples)) - 1]


def spread(seconds: Sequence[float]) -> str:
    middle, tail = (1000 * percentile(seconds, share) for share in (0.5, 0.99))
    return f"median {middle:.0f} ms, p99 {tail:.0f} ms (n={len(seconds)})"


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def entries(pid: int, kind: str) -> int:
    """How many threads ("task") or descriptors ("fd") a process has."""
    return len(list(Path(f"/proc/{pid}/{kind}").iterdir()))
