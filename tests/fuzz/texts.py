"""Damage to text and to bytes, and the checksum that lets damaged bytes reach the reader."""

import struct

PIECES = [
    *" \t\n\r\0,:;=.-_@'\"\\{}[]%<&0129aZéâßİ\u0301\u00a0\u2028\ufeff\ud800\U0001f411",
    *("-1", "1e9", "nan", "inf", "9" * 30, "true", "null", "x" * 300),
]
BYTES = [*range(8), 0x7F, 0x80, 0xC3, 0xFF]


def garbled(text, rng):
    """The text as it might be typed, which should still be read, or with a real mistake."""
    at = rng.randint(0, len(text))
    end = rng.randint(at, len(text))
    return rng.choice(
        [
            text.upper(),
            text.title(),
            f" {text} ",
            text[:at],
            text[:at] + text[end:],
            text[:end] + text[at:],
            text[:at] + rng.choice(PIECES) + text[at:],
            text[:at] + rng.choice(PIECES) + text[at + 1 :],
        ]
    )


def damaged(data, rng):
    at = rng.randrange(len(data))
    end = min(len(data), at + rng.choice([1, 2, 10, 100]))
    return rng.choice(
        [
            data[:at],
            data[:at] + data[end:],
            data[:end] + data[at:],
            data[:at] + b"\xff" * rng.randint(1, 11) + data[at:],
            data[:at] + b"\x05\x01" * 40 + data[at:],
            data[:at] + bytes([rng.choice(BYTES)]) + data[at + 1 :],
            data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :],
            data[:at] + bytes([data[at] ^ 0x20]) + data[at + 1 :],
            data[:at] + bytes([(data[at] + 2) % 256]) + data[at + 1 :],
        ]
    )


_WORD = 2**64 - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15


def _mix(word):
    word &= _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


def _combine(first, second):
    return _mix(_mix(first + _GOLDEN_RATIO) ^ second)


def sealed(body):
    """The bytes with the checksum of the packed form after them."""
    lanes = [len(body), 1, 2, 3]
    for at, (word,) in enumerate(struct.iter_unpack("<Q", body + bytes(-len(body) % 32))):
        lanes[at % 4] = _mix(lanes[at % 4] + _GOLDEN_RATIO + word)
    return body + struct.pack("<Q", _combine(_combine(*lanes[:2]), _combine(*lanes[2:])))


def resealed(packed, rng):
    """Packed bytes with damage that the checksum does not show."""
    return sealed(damaged(packed[:-8], rng))
