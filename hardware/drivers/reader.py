"""One NFC reader through nfcpy: a PN532 on any serial path, or whatever a `usb:` path names."""

import errno
import logging
from contextlib import suppress
from importlib import import_module
from typing import Any

import nfc.clf
from nfc.clf import pn532
from nfc.clf.device import usb_device_map

from hardware.drivers.reader_lines import Line, SerialLine, UsbLine
from hardware.drivers.reports import Ailment

# nfcpy logs an error at every try of a dead reader. We report the fault once instead.
nfc_log = logging.getLogger("nfc")
nfc_log.setLevel(logging.CRITICAL)

WAKE_UP = b"\x55\x55" + bytes(14)
WAKE_TRIES = 3  # on a Pi, a USB adapter can take 1.5 s over its first answer
TYPE_A = nfc.clf.RemoteTarget("106A")
AILMENTS = {
    errno.EACCES: Ailment.DENIED,
    errno.EPERM: Ailment.DENIED,
    errno.EBUSY: Ailment.BUSY,
    errno.EAGAIN: Ailment.BUSY,
    errno.ETIMEDOUT: Ailment.SILENT,
    errno.ENODEV: Ailment.MISSING,
}


class ReaderFault(Exception):
    def __init__(self, ailment: Ailment) -> None:
        super().__init__(ailment)
        self.ailment = ailment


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

    def read(self) -> str | None:
        """The UID of the tag on the antenna, if one answers. One damaged frame is forgiven."""
        try:
            return self._poll()
        except ReaderFault as fault:
            if fault.ailment != Ailment.GARBLED:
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

    def _poll(self) -> str | None:
        try:
            uid = self._list_target() if isinstance(self._line, SerialLine) else self._sense()
            self._device.mute()
        except Exception as error:
            raise _fault(error, self._line) from error
        return uid.hex().upper() or None

    def _list_target(self) -> bytes:
        """nfcpy's sense would add one or two commands, to prepare a talk that we never have."""
        target = self._device.chipset.in_list_passive_target(1, 0, b"")
        return bytes(target[4 : 4 + target[3]]) if target else b""

    def _sense(self) -> bytes:
        try:
            target = self._device.sense_tta(TYPE_A)
        except nfc.clf.CommunicationError:  # the tag's failing, not the reader's
            return b""
        return bytes(target.sdd_res or b"") if target else b""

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


def is_usb(path: str) -> bool:
    return path.partition(":")[0] == "usb"


def _fault(error: Exception, line: Line | None) -> ReaderFault:
    otherwise = line.ailment if line else Ailment.MISSING
    number = error.errno if isinstance(error, OSError) else None
    return ReaderFault(AILMENTS.get(number or 0, otherwise))
