"""Text with its typesetting undone, and the way back to offsets in the text as typed."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace

from polysem.core.use import Use
from polysem.text.folding import PERSIAN_LETTERS, SMALL_E, UMLAUT

Span = tuple[int, int]

LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u00ad])+"
LONGEST_WORD = 60  # characters
_UNSEEN = "\u00ad\u200b\u2060\ufeff"
# Ligatures, the long s, presentation forms and full-width letters
_COMPATIBLE = "ſẛĲĳĿŀﬀ-ﬆ\ufb1d-\ufdfb\ufe70-\ufefcＡ-Ｚａ-ｚ"
_JAMO = "\u1100-\u1112"  # that start a syllable of Hangul which is stored in parts
# It starts with one class of characters, which `re` skips to several times as fast.
_TYPESET = re.compile(
    rf"[-‐¬⸗{_UNSEEN}{_COMPATIBLE}{_JAMO}{SMALL_E}](?:"
    r"(?P<break>(?<=[\w\u0300-\u036f][-‐¬⸗\u00ad])[ \t]*(?:\r\n?|\n)[ \t]*(?=\w))"
    rf"|(?<=[{_UNSEEN}])[{_UNSEEN}]*|(?<=[{_JAMO}])[\u1161-\u11c2]+|(?<=[{_COMPATIBLE}⸗{SMALL_E}]))"
)
_TODAY = {"⸗": "-", SMALL_E: UMLAUT}
LETTERS_OF = {"fa": PERSIAN_LETTERS, "ur": PERSIAN_LETTERS}  # for those typed on another keyboard
_WORD = re.compile(LETTERS)


class Cleaned:
    """`text` has today's letters, no invisible characters, and no words broken at a line's end.

    A hyphen there stays if it joins two words, as in well-known, and not the parts of one, as in
    bank-rupt. `is_word` tells those apart; without it, every such hyphen goes.
    """

    def __init__(self, typed: str, is_word: Callable[[str], bool] | None = None) -> None:
        self.typed, self._is_word = typed, is_word
        self._typed: list[Span] = []  # each change's span, in both texts
        self._clean: list[Span] = []
        parts, done, size = [], 0, 0
        for match in _TYPESET.finditer(typed):
            new = self._replacement(match)
            parts += [typed[done : match.start()], new]
            size += match.start() - done + len(new)
            self._typed.append(match.span())
            self._clean.append((size - len(new), size))
            done = match.end()
        self.text = "".join([*parts, typed[done:]])

    def as_typed(self, span: Span) -> Span:
        """It takes the whole of a change that it cuts, and none of one that it only touches."""
        start, end = span
        if n := bisect_right(self._clean, start, key=lambda change: change[0]):
            (_, stop), (first, last) = self._clean[n - 1], self._typed[n - 1]
            start = first if start < stop else last + start - stop
        if span[0] == end:
            return start, start
        if n := bisect_left(self._clean, end, key=lambda change: change[0]):
            end = self._typed[n - 1][1] + max(end - self._clean[n - 1][1], 0)
        return start, end

    def _replacement(self, match: re.Match[str]) -> str:
        if match["break"] is None:
            is_unseen = match[0][0] in _UNSEEN
            return (
                "" if is_unseen else _TODAY.get(match[0]) or unicodedata.normalize("NFKC", match[0])
            )
        before = self.typed[max(match.start() - LONGEST_WORD, 0) : match.start()]
        after = self.typed[match.end() : match.end() + LONGEST_WORD]
        if match[0][0] in "¬\u00ad":
            return ""
        if not (left := _WORD.match(before[::-1])) or not (right := _WORD.match(after)):
            return "-"
        first, second = left[0][::-1], right[0]
        if first[-1].isdigit() or second[0].isdigit() or (second[0].isupper() > first.isupper()):
            return "-"
        known = self._is_word
        return "-" if known and known(first) and known(second) and not known(first + second) else ""


def cleaned_use(use: Use) -> Use:
    """The target is a word, so it is never joined to its neighbours."""
    parts = [Cleaned(part).text for part in parts_of(use)]
    letters = LETTERS_OF.get(use.language or "")
    return joined(use, *([part.translate(letters) for part in parts] if letters else parts))


def parts_of(use: Use) -> list[str]:
    """The text before the target, the target, and the text after it."""
    return [use.text[: use.start], use.form, use.text[use.end :]]


def joined(use: Use, left: str, form: str, right: str) -> Use:
    return replace(use, text=left + form + right, start=len(left), end=len(left) + len(form))
