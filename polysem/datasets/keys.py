"""WordNet's sense keys, and files of `instance-id sense-key...` lines."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.files import write_lines
from polysem.io.plain import read_text

KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # satellites count as adjectives


def key_pos(key: str) -> str:
    return KEY_TYPES[key.partition("%")[2][:1]]


def read_keys(path: Path) -> dict[str, list[str]]:
    """An id's keys from all its lines, as the official scorer reads them."""
    answers: dict[str, list[str]] = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        name, *keys = line.split() or [""]
        if any("%" not in key for key in keys) or "%" in name:
            raise PolysemError(f"{path}, line {number}: expected `id sense-key`, got {line[:60]!r}")
        if keys:
            answers[name] = list(dict.fromkeys(answers.get(name, []) + [k.lower() for k in keys]))
    return answers


def write_keys(path: Path, answers: Mapping[str, Sequence[str]]) -> None:
    write_lines(path, (" ".join([name, *keys]) for name, keys in answers.items()))
