"""A seeded sample of each word's uses from each group, spread over the group's texts."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, repeat, zip_longest
from typing import Any, NamedTuple, TypeVar

import numpy as np

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.core.progress import progress, steps
from polysem.core.use import Use
from polysem.corpus.context_table import ContextTable
from polysem.corpus.groups import Grouping
from polysem.corpus.hits import Finder
from polysem.corpus.index import FormIndex, IndexedText
from polysem.corpus.inputs import LACKS_WORD
from polysem.io.tables import Row, Table
from polysem.model.hits import Verdict, judge, left_out
from polysem.model.model import Model
from polysem.text.sentences import sentence_of
from polysem.text.typography import Span
from polysem.text.window import SENTENCE

Item = TypeVar("Item")

FREQUENT = 10  # uses in every group, for a word that polysem picks
MOST_TRIES = 20  # forms for each use that is wanted, where most are another word's


class Drawn(NamedTuple):
    use: Use
    row: Row  # with its text's labels, or as the table has it
    group: str
    place: int  # in its text, or in the table


@dataclass
class Sample:
    """`found` counts the word's uses in each group, drawn or not."""

    drawn: list[Drawn] = field(default_factory=list)
    found: Counter[str] = field(default_factory=Counter)
    forms: int = 0  # that the texts of the groups have
    refused: list[tuple[Drawn, str]] = field(default_factory=list)  # no use of the word, and why


Samples = dict[str, Sample]  # by the word


class OneGroup(Grouping):
    """All the texts or rows together, where nothing is compared."""

    def __init__(self, table: Table) -> None:
        self._source = table.column("file") or table.column("title")
        self.names, self.account = ["all"], Account()

    def group(self, row: Row) -> str:
        return self.names[0]

    def fault(self, row: Row) -> None:
        return None


def spread(
    sources: Mapping[int | str, Sequence[Item]], seed: int, word: str
) -> Iterator[tuple[int | str, Item]]:
    """All the items in a random order that takes one from each source in turn."""
    rng, names = (
        np.random.default_rng([seed, zlib.crc32(word.encode(errors="replace"))]),
        [*sources],
    )
    orders = [
        (names[n], rng.permutation(len(sources[names[n]]))) for n in rng.permutation(len(names))
    ]
    turns = zip_longest(*(zip(repeat(name), order) for name, order in orders))
    return ((name, sources[name][n]) for name, n in filter(None, chain.from_iterable(turns)))


def from_texts(
    model: Model,
    finder: Finder,
    texts: Sequence[IndexedText],
    by: Grouping,
    words: Sequence[str],
    size: int,
    seed: int,
    with_names: Container[str] = (),
) -> Samples:
    """A sentence that occurs twice counts once, and what a search leaves out not at all. Names
    are uses of the words `with_names`.
    """
    hits: dict[str, dict[str, dict[int | str, Sequence[Span]]]] = {
        w: defaultdict(dict) for w in words
    }
    for number, text in enumerate(
        progress("search", steps("search", texts, len(texts)), total=len(texts), leave=False)
    ):
        if (group := by.group(text.labels)) is not None and not by.fault(text.labels):
            for word, spans in finder.spans(text, words).items():
                hits[word][group][number] = spans
    samples = {word: Sample() for word in words}
    for word, sample in samples.items():
        streams = {}
        for group, by_text in hits.pop(word).items():
            sample.found[group] = sum(map(len, by_text.values()))
            streams[group] = _distinct(_drawn(texts, spread(by_text, seed, word), word, group))
        sample.forms = sample.found.total()
        _draw(model, sample, streams, size, word in with_names)
    _add_lines(samples, texts)
    return samples


def _draw(
    model: Model,
    sample: Sample,
    streams: Mapping[str, Iterator[Drawn]],
    size: int,
    keeps_names: bool,
) -> None:
    """Until each group has enough uses. Its count loses the share that was left out of them."""
    seen, verdicts, kept = list[Drawn](), list[Verdict](), Counter[str]()
    while len(seen) < MOST_TRIES * size * len(streams) and (
        fresh := [
            hit for g, hits in streams.items() for hit in islice(hits, max(size - kept[g], 0))
        ]
    ):
        seen += fresh
        verdicts += judge(model, [hit.use for hit in fresh], with_names=True, side=SENTENCE)
        causes = left_out(model, [hit.use for hit in seen], verdicts, keeps_names)
        reasons = [*zip(seen, causes, strict=True)]
        sample.refused = [(hit, f"forms {reason}") for hit, reason in reasons if reason]
        usable = [hit for hit, reason in reasons if not reason]
        kept = Counter(hit.group for hit in usable)
        sample.drawn = [h for g in streams for h in [u for u in usable if u.group == g][:size]]
    for group, tried in Counter(hit.group for hit in seen).items():
        sample.found[group] = round(sample.found[group] * kept[group] / tried)


def _drawn(
    texts: Sequence[IndexedText], hits: Iterator[tuple[int | str, Span]], word: str, group: str
) -> Iterator[Drawn]:
    for number, span in hits:
        typed, code = (text := texts[int(number)]).typed, text.vocabulary.forms.code
        start, end = sentence_of(Use(typed, *span, word))
        use = Use(typed[start:end], span[0] - start, span[1] - start, word, language=code)
        yield Drawn(use, text.labels | {"start": span[0]}, group, span[0])


def _distinct(drawn: Iterator[Drawn]) -> Iterator[Drawn]:
    seen = set()
    for hit in drawn:
        if (
            key := (" ".join(hit.use.text.split()), len(hit.use.text[: hit.use.start].split()))
        ) not in seen:
            seen.add(key)
            yield hit


def _add_lines(samples: Mapping[str, Sample], texts: Sequence[IndexedText]) -> None:
    rows = defaultdict(list)
    for hit in (hit for sample in samples.values() for hit in sample.drawn):
        rows[hit.row["file"]].append(hit.row)
    for text in texts:
        if text_rows := rows.get(text.labels["file"]):
            for row, line in zip(
                text_rows, text.lines([row["start"] for row in text_rows]), strict=True
            ):
                row["line"] = line


def from_table(
    table: ContextTable, by: Grouping, words: Sequence[str], size: int, seed: int
) -> Samples:
    """A row that lacks its word is no use of it."""
    samples = {word: Sample() for word in words}
    present = [word for word in samples if word in table.groups]
    for word in progress("search", steps("search", present, len(present)), leave=False):
        rows, sample = table.rows_of(word), samples[word]
        groups: dict[str, dict[int | str, list[Drawn]]] = defaultdict(lambda: defaultdict(list))
        for row, use in zip(rows, table.uses(word), strict=True):
            if not use.form:
                sample.refused.append((Drawn(use, row, "", row.number), LACKS_WORD))
            elif (group := by.group(row)) is not None:
                groups[group][by.source(row)].append(Drawn(use, row, group, row.number))
                sample.found[group] += 1
        for by_source in groups.values():
            sample.drawn += islice(
                _distinct(drawn for _, drawn in spread(by_source, seed, word)), size
            )
    return samples


def frequent_words(
    texts: Sequence[IndexedText], by: Grouping, groups: Sequence[str], most: int
) -> list[str]:
    """The content words that are commonest in the group that has fewest of them."""
    if not (words := content_words(texts, by, groups, most)):
        raise PolysemError(f"no content word has {FREQUENT} uses in every group: give --words")
    return words[:most]


def content_words(
    texts: Sequence[IndexedText], by: Grouping, groups: Sequence[str], wanted: int
) -> list[str]:
    """The frequent ones, commonest first, of enough forms to find so many. Names are none."""
    counts: dict[tuple[FormIndex, str], Any] = {}
    for text in texts:
        if (group := by.group(text.labels)) and group in groups:
            in_text = np.bincount(text.numbers, minlength=text.vocabulary.size)
            counts[text.vocabulary, group] = counts.get((text.vocabulary, group), 0) + in_text
    lemmas: dict[str, Counter[str]] = defaultdict(Counter)
    capitals, totals = Counter[str](), Counter[str]()
    for vocabulary in dict.fromkeys(owner for owner, _ in counts):
        forms, spellings = vocabulary.forms, vocabulary.spellings()
        tables = {group: table for (owner, group), table in counts.items() if owner is vocabulary}
        if not (forms.is_spaced or forms.inflects):
            raise PolysemError("these texts have no spaces between words: name some with --words")
        total = np.sum(list(tables.values()), 0)
        for number in np.argsort(-total, kind="stable")[: max(100 * wanted, 20_000)].tolist():
            lemma = total[number] and forms.content_lemma(spellings[number])
            if lemma and forms.is_lemma(lemma):
                lemmas[lemma].update({group: int(table[number]) for group, table in tables.items()})
                is_name = spellings[number].istitle() and not forms.capitalises_nouns
                capitals[lemma] += is_name * total[number]
                totals[lemma] += total[number]
    fewest = {word: min(by_group[group] for group in groups) for word, by_group in lemmas.items()}
    words = [w for w, n in fewest.items() if n >= FREQUENT and capitals[w] < 0.8 * totals[w]]
    return sorted(words, key=lambda word: (-fewest[word], word))
