"""The uses of words in a collection of texts, as a table of contexts."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count, starmap
from pathlib import Path

from polysem.clustering.ward import check_size
from polysem.core.account import Account, counted
from polysem.core.errors import PolysemError
from polysem.core.progress import steps
from polysem.core.use import Use
from polysem.corpus.index import HIT_COLUMNS, IndexedText
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.store import key_of
from polysem.io.tables import NumberedRow, Row, Table
from polysem.model.hits import judge, left_out
from polysem.model.model import Model
from polysem.text.languages import name_of
from polysem.text.morphology import Morphology
from polysem.text.sentences import REACH, sentence_of
from polysem.text.typography import Span, cleaned_use
from polysem.text.window import cut

SIDE_WORDS, FEWEST_WORDS = 25, 4
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r(?!\n)")
# Also a line that ends with its sentence: the next one may be about anything.
_PARAGRAPH_END = re.compile(
    rf"{_BLANK_LINE.pattern}|(?:(?<=\w\w[.!?…。])|(?<=[.!?…][\"”»)]))[ \t]*(?:\r\n?|\n)(?![a-zа-я])"
)


@dataclass
class Hits:
    table: Table
    texts: list[tuple[Row, int]]  # each text's labels and number of words, with or without a hit
    account: Account = field(default_factory=Account)  # of a search's words and uses


class Finder:
    """It finds a word in the forms that its language has, and in those that a dictionary lists."""

    def __init__(self, dictionary: Dictionary | None = None) -> None:
        self._dictionary, self.more_forms = dictionary, cache(self._more_forms)

    def _more_forms(self, word: str, forms: Morphology) -> set[str]:
        """The single words that only the dictionary knows."""
        listed = [] if self._dictionary is None else self._dictionary.forms(word, forms.code)
        return {form for form in listed if " " not in form + word and not forms.is_form(form, word)}

    def spans(self, text: IndexedText, words: Sequence[str]) -> dict[str, Sequence[Span]]:
        """Of those words that the text has."""
        if self._dictionary is None:
            return text.find(words)
        more = {word: self.more_forms(word, text.vocabulary.forms) for word in words}
        found = text.find(list(dict.fromkeys(chain(words, *more.values()))))
        spans = {word: found.get(word, []) for word in words}
        for word, listed in more.items():
            near = (span for form in listed for span in found.get(form, []))
            if exact := {(a, b) for a, b in near if key_of(text.typed[a:b]) in listed}:
                spans[word] = sorted({*spans[word], *exact})
        return {word: some for word, some in spans.items() if some}


def find_hits(
    model: Model,
    path: Path,
    texts: Iterable[IndexedText],
    words: Sequence[str],
    files: Callable[[], object],
    keeps_names: bool = False,
    dictionary: Dictionary | None = None,
) -> Hits:
    """`files` says what was read, for the message if nothing is found."""
    found: dict[str, list[tuple[int, Row, Use]]] = {word: [] for word in words}
    sizes, searched, order = [], dict[str, None](), count()
    parents: dict[str, str] = {}
    finder = Finder(dictionary)
    for text in steps("search", texts):
        sizes.append((text.labels, len(text.numbers)))
        forms = text.vocabulary.forms
        searched |= {f"{_named(forms, word)} in {name_of(forms.code)}": None for word in words[:5]}
        parents |= {w: lemma for w in words if (lemma := forms.inflected_from(w))}
        for word, spans in finder.spans(text, words).items():
            check_size(word, len(found[word]) + len(spans))
            rows = hit_rows(text, word, spans)
            found[word] += [(next(order), row, _use(row, forms.code)) for row in rows]
    kept: dict[int, Row] = {}
    remarks = [f"searched for {w} as a word, not for all forms of {x}" for w, x in parents.items()]
    account = Account(remarks=remarks)
    for word, hits in found.items():
        uses = [use for _, _, use in hits]
        reasons = left_out(model, uses, judge(model, uses, with_names=not keeps_names), keeps_names)
        kept |= {n: row for (n, row, _), reason in zip(hits, reasons, strict=True) if not reason}
        account.read["use"] += len(hits)
        for (_, row, _), reason in zip(hits, reasons, strict=True):
            if reason:
                account.leave_out("use", f"forms {reason}", [place_of(row)])
        if all(reasons):
            account.pass_over("word", "no use in the texts", [word])
        else:
            account.read["word"] += 1
    if not kept:
        causes = [str(files()), f"searched for {', '.join(list(searched)[:5])}", *remarks[:5]]
        causes += [str(omission) for omission in account.omissions if omission.kind == "use"]
        raise PolysemError(
            f"no form of {', '.join(map(repr, words[:5]))} is in {path}: {'; '.join(causes)}"
        )
    columns = list(dict.fromkeys(name for labels, _ in sizes for name in labels))
    numbered = starmap(NumberedRow, enumerate(map(kept.__getitem__, sorted(kept)), 2))
    return Hits(Table(path, columns + HIT_COLUMNS, numbered), sizes, account)


def place_of(row: Row) -> str:
    return f"{row['form']} in {row.get('file', 'a text')}:{row['line']}"


def extent(texts: Sequence[tuple[Row, int]]) -> str:
    return f"searched {counted(len(texts), 'text')}, {counted(sum(n for _, n in texts), 'word')}"


def _named(forms: Morphology, word: str) -> str:
    return " or ".join(sorted(forms.named(word)))


def _use(row: Row, language: str) -> Use:
    start, end = map(int, row["positions"].split("-"))
    return Use(row["context"], start, end, row["word"], language=language)


def hit_rows(text: IndexedText, word: str, spans: Sequence[Span]) -> list[Row]:
    lines = text.lines([start for start, _ in spans])
    hits = (_hit(text.typed, *span, word) for span in spans)
    return [text.labels | {"line": line} | hit for line, hit in zip(lines, hits, strict=True)]


def _between(border: re.Pattern[str], text: str, start: int, end: int) -> Span:
    left = max(start - REACH, 0)
    left = max((gap.end() for gap in border.finditer(text, left, start)), default=left)
    return left, gap.start() if (gap := border.search(text, end, end + REACH)) else end + REACH


def _hit(text: str, start: int, end: int, word: str) -> Row:
    """The context holds the whole sentence, even one over `SIDE_WORDS`, and no other paragraph."""
    left, right = _between(_PARAGRAPH_END, text, start, end)
    if len(text[left:right].split(maxsplit=FEWEST_WORDS)) < FEWEST_WORDS:  # as in a dialogue
        left, right = _between(_BLANK_LINE, text, start, end)
    typed = Use(text[left:right], start - left, end - left, word)
    use = cleaned_use(typed)
    first, last = sentence_of(use)
    sides = (
        len(re.findall(r"\s+", part))
        for part in (use.text[first : use.start], use.text[use.end : last])
    )
    near = cut(use, *(max(side, SIDE_WORDS) for side in sides))
    values = start, end, typed.form, word, f"{near.start}-{near.end}", near.text
    return dict(zip(HIT_COLUMNS[1:], values, strict=True))
