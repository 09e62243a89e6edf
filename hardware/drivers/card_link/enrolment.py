"""Which cards belong to this table, and the certificate by which they know it."""

import hashlib
import json
import re
import secrets
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from firmware.card_wire import SERVER_NAME
from hardware.disk import write_whole
from hardware.folder_lock import FolderLock

CARD_ID = re.compile(r"[0-9A-F]{1,32}")


class EnrolmentError(ValueError):
    """Says what is wrong and what to do about it."""


class Enrolled(NamedTuple):
    digest: str
    tag: str | None


def digest_of(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


class Enrolment:
    """Kept in files alone, so `sabacc flash` can enrol a card while the table runs."""

    def __init__(self, data_dir: Path | str) -> None:
        self.folder = Path(data_dir) / "cards"
        self._certificate = self.folder / "table.crt"
        self._key = self.folder / "table.key"
        self._list = self.folder / "enrolled.json"
        self._revoked = self.folder / "revoked"

    def certificate(self) -> bytes:
        """As DER. Made on first use."""
        if not self._certificate.exists():
            with self._locked():
                if not self._certificate.exists():
                    key, certificate = _new_certificate()
                    write_whole(self._key, key)  # first, so that a certificate always has its key
                    write_whole(self._certificate, certificate)
        try:
            return ssl.PEM_cert_to_DER_cert(self._certificate.read_text())
        except ValueError as error:
            raise _damaged(self._certificate) from error

    def tls(self) -> ssl.SSLContext:
        """What the table serves its cards with."""
        self.certificate()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_2
        context.options |= ssl.OP_NO_COMPRESSION | ssl.OP_NO_RENEGOTIATION | ssl.OP_NO_TICKET
        context.num_tickets = 0
        try:
            context.load_cert_chain(self._certificate, self._key)
        except (ssl.SSLError, FileNotFoundError) as error:
            raise _damaged(self._key) from error
        return context

    def enrol(self, card_id: str) -> str:
        """A new secret, in hex. The card's old one stops working, and it keeps its tag."""
        if not CARD_ID.fullmatch(card_id):
            raise EnrolmentError(f"{card_id!r} is not a card's id, which is upper-case hex.")
        secret = secrets.token_bytes(32)
        with self._editing() as cards:
            tag = cards[card_id].tag if card_id in cards else None
            cards[card_id] = Enrolled(digest_of(secret), tag)
        return secret.hex()

    def revoke(self, card_id: str) -> None:
        with self._editing() as cards:
            cards.pop(card_id, None)

    def set_tag(self, card_id: str, uid: str | None) -> None:
        """A tag is on one card, so any other that had it loses it."""
        with self._editing() as cards:
            if card_id not in cards:
                raise EnrolmentError(f"Card {card_id} is not enrolled. Run sabacc flash on it.")
            for other, card in cards.items():
                if other == card_id or card.tag == uid:
                    cards[other] = card._replace(tag=uid if other == card_id else None)

    def cards(self) -> dict[str, str | None]:
        """Each card's tag, if it is known."""
        return {card_id: card.tag for card_id, card in self._read().items()}

    def digests(self) -> dict[str, str]:
        return {card_id: card.digest for card_id, card in self._read().items()}

    def revoked(self) -> set[str] | None:
        """The digests of the secrets that were ended. None if this folder has no such record."""
        try:
            return set(self._revoked.read_text("ascii", errors="replace").split())
        except FileNotFoundError:
            return None

    def stamp(self) -> tuple[int, ...]:
        """Differs after any change to the cards, and costs less than reading them."""
        try:
            status = self._list.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_ctime_ns, status.st_size

    def _read(self) -> dict[str, Enrolled]:
        try:
            listed = json.loads(self._list.read_bytes())
            return {
                card_id: Enrolled(bytes.fromhex(card["digest"]).hex(), card["tag"])
                for card_id, card in listed.items()
            }
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise _damaged(self._list) from error

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Enrolled]]:
        with self._locked():
            cards = self._read()
            before = {card.digest for card in cards.values()}
            yield cards
            # Recorded so that restoring a backup cannot bring an ended secret back.
            ended = before - {card.digest for card in cards.values()} | (self.revoked() or set())
            write_whole(self._revoked, "".join(f"{digest}\n" for digest in sorted(ended)).encode())
            listed = {card_id: card._asdict() for card_id, card in cards.items()}
            write_whole(self._list, json.dumps(listed, indent=1).encode())

    def _locked(self) -> closing[FolderLock]:
        return closing(FolderLock(self.folder, wait=True))


def _damaged(path: Path) -> EnrolmentError:
    return EnrolmentError(
        f"{path} is missing or damaged. Restore it from a backup, "
        f"or delete {path.parent} and run sabacc flash on every card again."
    )


def _new_certificate() -> tuple[bytes, bytes]:
    """The key and the certificate, as PEM."""
    # Imported here because it is large, and a table needs it once in its life.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, SERVER_NAME)])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(datetime(1970, 1, 1, tzinfo=UTC))  # neither end has a clock
        .not_valid_after(datetime(9999, 12, 31, tzinfo=UTC))
        .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(SERVER_NAME)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private, certificate.public_bytes(pem)
