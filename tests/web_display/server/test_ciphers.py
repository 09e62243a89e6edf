"""The browser's ciphers, against their RFCs' vectors and against `cryptography`."""

from random import Random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.programs import ROOT

CALL = """([name, calls]) => calls.map((values) => {
  const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  try {
    const result = ciphers[name](...values.map((v) => (typeof v === "string" ? bytes(v) : v)));
    return Array.from(result, (byte) => byte.toString(16).padStart(2, "0")).join("");
  } catch {
    return null;
  }
})"""
hexed = bytes.fromhex


@pytest.fixture(scope="module")
def script(browser):
    """Calls a function once for each list of values. A call that throws gives None."""

    def call(name, *calls):
        sent = [[v.hex() if isinstance(v, bytes) else v for v in values] for values in calls]
        return [None if r is None else hexed(r) for r in page.evaluate(CALL, [name, sent])]

    with browser.new_context() as context:
        page = context.new_page()
        page.add_script_tag(path=ROOT / "web_display/server/static/ciphers.js")
        yield call


def test_x25519_gives_the_vectors_of_rfc_7748(script):
    alice = hexed("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bobs = hexed("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
    scalar = hexed("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4")
    point = hexed("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c")
    assert script("x25519", [alice], [alice, bobs], [scalar, point]) == [
        hexed("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"),
        hexed("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"),
        hexed("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"),
    ]


def test_hkdf_gives_the_vectors_of_rfc_5869(script):
    salted = [b"\x0b" * 22, bytes(range(13)), bytes(range(0xF0, 0xFA)), 42]
    assert [key.hex() for key in script("hkdf", salted, [b"\x0b" * 22, b"", b"", 42])] == [
        "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865",
        "8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d9d201395faa4b61a96c8",
    ]


def test_chacha20_poly1305_gives_the_vector_of_rfc_8439(script):
    text = (
        b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the "
        b"future, sunscreen would be it."
    )
    key, nonce = bytes(range(0x80, 0xA0)), hexed("070000004041424344454647")
    [box] = script("encrypt", [key, nonce, text, hexed("50515253c0c1c2c3c4c5c6c7")])
    assert box[:16].hex() == "d31a8d34648e60db7b86afbc53ef7ec2"
    assert box[-16:].hex() == "1ae10b594f09e26a7e902ecbd0600691"


def test_x25519_agrees_with_cryptography(script):
    rng = Random(1)
    pairs = [(rng.randbytes(32), rng.randbytes(32)) for _ in range(40)] + [(b"\xff" * 32,) * 2]
    assert script("x25519", *pairs) == [
        X25519PrivateKey.from_private_bytes(k).exchange(X25519PublicKey.from_public_bytes(u))
        for k, u in pairs
    ]


def test_hkdf_agrees_with_cryptography_at_every_length(script):
    rng = Random(2)
    calls = [(rng.randbytes(n), rng.randbytes(n), rng.randbytes(n), n) for n in range(1, 140)]
    expected = [HKDF(SHA256(), n, salt, info).derive(key) for key, salt, info, n in calls]
    assert script("hkdf", *calls) == expected


def test_chacha20_poly1305_agrees_with_cryptography_at_every_length(script):
    rng = Random(3)
    calls = [(rng.randbytes(32), rng.randbytes(12), rng.randbytes(n)) for n in [*range(140), 32768]]
    boxes = [(key, n, ChaCha20Poly1305(key).encrypt(n, text, None)) for key, n, text in calls]
    assert script("encrypt", *calls) == [box for *_, box in boxes]
    assert script("decrypt", *boxes) == [text for *_, text in calls]


def test_a_message_that_is_altered_or_cut_short_is_refused(script):
    key, nonce = bytes(32), bytes(12)
    box = ChaCha20Poly1305(key).encrypt(nonce, b"sabacc", None)
    altered = [box[:at] + bytes([box[at] ^ 1]) + box[at + 1 :] for at in range(len(box))]
    short = [box[:at] for at in range(len(box))]
    assert set(script("decrypt", *[(key, nonce, bad) for bad in altered + short])) == {None}
