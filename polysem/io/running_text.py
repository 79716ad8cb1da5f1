"""What every reader of a laid-out text gives: its running text, a paragraph a line."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, NamedTuple

import regex
from lxml import etree

from polysem.core.errors import PolysemError
from polysem.io.xml import name_of

# Marks of layout, which Unicode keeps for inner use.
BREAK = "\ufdd0"  # a line's end
JOIN = "\ufdd1"  # a line's end within a word
END = "\ufdd2"  # a paragraph's end
PAUSE = "\ufdd3"  # a paragraph's end, unless a small letter follows

_GAP = re.compile(rf" ?[\n{BREAK}{JOIN}{END}{PAUSE}][ \n{BREAK}{JOIN}{END}{PAUSE}]*")
_SPACE = re.compile(r"[ \t\r\f]{2,}|[\t\r\f]")
_BROKEN_WORD = re.compile(r"\w[-‐¬⸗\u00ad]")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー、。，]{2}")


class Book(NamedTuple):
    text: str
    metadata: dict[str, str]


class Unread(PolysemError):
    """Sound, perhaps, but no running text that polysem can read. `kind` says what it is."""

    def __init__(self, file: object, kind: str, advice: str = "save its text as .txt") -> None:
        super().__init__(f"{file} is {kind}, which is not read as text: {advice}")
        self.kind = kind


def paragraphs(parts: Iterable[str]) -> str:
    """Text with marks of layout, as lines. A newline in it counts as a `BREAK`."""
    text = _SPACE.sub(" ", "".join(parts).replace("\0", ""))
    text = re.sub(rf"[-¬\u00ad]?{JOIN}", "", _GAP.sub(_closed, text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split(END))))


def _closed(gap: re.Match[str]) -> str:
    before = gap.string[max(gap.start() - 2, 0) : gap.start()]
    after = gap.string[gap.end() : gap.end() + 1]
    if JOIN in gap[0]:
        return JOIN
    # A line that ends in a hyphen keeps its end, so that the word can be joined again.
    if END in gap[0] or _BROKEN_WORD.fullmatch(before):
        return END
    if PAUSE in gap[0] and not after.islower():
        return END
    return "" if _UNSPACED.fullmatch(before[-1:] + after) else " "


def marked_text(
    root: etree._Element,
    blocks: Container[str],
    breaks: Container[str],
    is_left_out: Callable[[etree._Element], bool],
) -> Iterator[str]:
    """An element that is in neither `blocks` nor `breaks` lies within a sentence, or a word."""
    walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        name = name_of(element)
        is_read = bool(name) and not is_left_out(element)
        if is_read and (name in blocks or name in breaks):
            yield END if name in blocks else BREAK
        if event != "start":
            yield (element.tail or "") * (element is not root)
        elif is_read:
            yield element.text or ""
        elif name:
            walk.skip_subtree()
        else:  # an entity, which stays as it is written
            yield element.text or ""


def filled(fields: dict[str, Any]) -> dict[str, str]:
    return {name: " ".join(value.split()) for name, value in fields.items() if value}
