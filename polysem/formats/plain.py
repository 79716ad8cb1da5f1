"""Bytes to text, for every file that people save."""

from pathlib import Path

from charset_normalizer import from_bytes

from polysem.errors import PolysemError

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "cp1252", "koi8_r"]


def decode(data: bytes, name: object) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if match is None:
        raise PolysemError(f"{name} is not text in a known encoding: save it as UTF-8")
    return str(match)


def read_text(path: Path) -> str:
    return decode(path.read_bytes(), path)
