"""One NFC reader through nfcpy: a PN532 on any serial path, or whatever a `usb:` path names.

Of nfcpy's USB drivers only the ACR122's is tested, on a fake transport and without libusb.
"""

import errno
import logging
from contextlib import suppress
from importlib import import_module
from typing import Any

import nfc.clf
import usb1
from nfc.clf import pn532
from nfc.clf.device import usb_device_map

from firmware.seat.pn532 import FIND_TWO_TAGS, listed_tags
from hardware.drivers.reader_lines import Line, SerialLine, UsbLine
from hardware.drivers.reports import FAULT_OF_ERRNO, FaultKind, is_usb

# nfcpy logs an error at every try of a dead reader. We report the fault once instead.
nfc_log = logging.getLogger("nfc")
nfc_log.setLevel(logging.CRITICAL)

WAKE_UP = b"\x55\x55" + bytes(14)
WAKE_TRIES = 3  # on a Pi, a USB adapter can take 1.5 s over its first answer
TYPE_A = nfc.clf.RemoteTarget("106A")


class ReaderFault(Exception):
    def __init__(self, kind: FaultKind) -> None:
        super().__init__(kind)
        self.kind = kind


class Reader:
    """Opening and reading raise only ReaderFault, and leave the field off.

    Faults come out of nfcpy as OSError, IndexError, AssertionError and several classes of its
    own and of libusb's, hence the broad excepts.
    """

    def __init__(self, path: str) -> None:
        self._line: SerialLine | UsbLine | None = None
        try:
            self._device = self._open_usb(path) if is_usb(path) else self._open_serial(path)
        except Exception as error:
            fault = _fault(error, self._line)
            self.close()
            raise fault from error

    def read(self) -> list[str]:
        """The UIDs of the tags that answer. One damaged frame is forgiven."""
        try:
            return self._poll()
        except ReaderFault as fault:
            if fault.kind != FaultKind.GARBLED:
                raise
        try:
            return self._poll()
        except ReaderFault:
            with suppress(Exception):  # a chip that we cannot understand may still obey
                self._device.mute()
            raise

    def close(self) -> None:
        """Not nfcpy's own close, which talks to the chip first and leaks if that fails."""
        if self._line:
            with suppress(Exception):
                self._line.close()

    def _poll(self) -> list[str]:
        try:
            is_pn532 = isinstance(self._device, pn532.Device)  # as an ACR122U is
            uids = self._list_two() if is_pn532 else self._sense_one()
            self._device.mute()
        except Exception as error:
            raise _fault(error, self._line) from error
        return uids

    def _list_two(self) -> list[str]:
        """nfcpy's own calls ask for one tag, whatever they are told."""
        answer = self._device.chipset.command(FIND_TWO_TAGS[0], FIND_TWO_TAGS[1:], timeout=1.0)
        return listed_tags(bytes(answer))

    def _sense_one(self) -> list[str]:
        try:
            target = self._device.sense_tta(TYPE_A)
        except nfc.clf.CommunicationError:  # the tag's failing, not the reader's
            return []
        return [target.sdd_res.hex().upper()] if target and target.sdd_res else []

    def _open_serial(self, path: str) -> Any:
        line = self._line = SerialLine(path)
        chipset = pn532.Chipset(line, nfc_log)
        for tries_left in reversed(range(WAKE_TRIES)):
            try:
                line.write(WAKE_UP)
                chipset.sam_configuration("normal")
                break
            except OSError:
                if not tries_left:
                    raise
        return pn532.Device(chipset, nfc_log)

    def _open_usb(self, path: str) -> Any:
        for vendor, product, bus, address in UsbLine.find(path) or ():
            if driver := usb_device_map.get((vendor, product)):
                self._line = UsbLine(bus, address)
                return import_module(f"nfc.clf.{driver}").init(self._line)
        raise OSError(errno.ENODEV, path)


def _fault(error: Exception, line: Line | None) -> ReaderFault:
    if isinstance(error, usb1.USBErrorAccess):  # nfcpy lets it through as it reads the name
        return ReaderFault(FaultKind.DENIED)
    otherwise = line.kind if line else FaultKind.MISSING
    number = error.errno if isinstance(error, OSError) else None
    return ReaderFault(FAULT_OF_ERRNO.get(number or 0, otherwise))
