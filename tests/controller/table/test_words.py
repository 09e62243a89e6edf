import re

from controller.engine.refusal import Message
from controller.words.faults import FAULTS
from controller.words.messages import NOTICES, REFUSALS, word
from hardware.drivers.reports import FaultKind
from tests.support.programs import ROOT


def test_every_refusal_that_the_table_raises_has_words():
    source = "".join(path.read_text() for path in (ROOT / "controller/table").glob("*.py"))
    raised = set(re.findall(r'(?:Refused|Message)\(\s*"(\w+)"', source))
    assert len(raised) > 20
    assert raised - {*NOTICES, *REFUSALS} == {"pulse_lapsed"}


def test_every_kind_has_words():
    assert {f"device_{kind}" for kind in FaultKind} <= FAULTS.keys()


def test_a_fault_names_the_device_and_a_remedy():
    args = {"device": "pad", "seats": (2,), "number": 3}
    assert word(Message("device_missing", args)) == (
        "Seat 2's pad, reader 3: not connected. Check its cable."
    )
