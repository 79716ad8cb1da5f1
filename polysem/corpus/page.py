"""What a page, or a terminal, shows of a word's senses."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import regex

from polysem.core.account import Account, counted
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.corpus import portrait
from polysem.corpus.groups import Grouping
from polysem.corpus.profiles import Profiles, SenseProfile
from polysem.corpus.shares import shares
from polysem.induction.attestation import ATTESTED, UNCLEAR
from polysem.io.tables import NumberedRow, Row, Table, cell
from polysem.report.html import write_page
from polysem.text.languages import name_of
from polysem.text.old_spelling import spelt
from polysem.text.russian import CENTERWORD
from polysem.text.sentences import sentence_of
from polysem.text.typography import joined, parts_of
from polysem.text.window import cut

SUFFIXES = (".html", ".htm")
SHOWN_SIDE, SHOWN_NAME, FINER_WORDS = 25, 60, 5  # words, characters, words
_WORD = regex.compile(r"[\p{L}\p{N}\p{M}\u00ad]+")  # as in the page's script


def shares_of(profiles: Profiles, rows: Sequence[Row], by: Grouping) -> dict[str, Any]:
    senses = [str(profiles.found.senses[n]) for n in profiles.present]
    found = shares([rows[n] for n in profiles.present], senses, profiles.order, by)
    return found | {"left_out": list(map(str, by.account.omissions))}


def share_lines(profiles: Profiles, rows: Sequence[Row], by: Grouping) -> Iterator[str]:
    found = shares_of(profiles, rows, by)
    yield f"{profiles.found.word} by {by.name}:"
    for row in (row for row in found["rows"] if row["total"]):
        cells = zip(profiles.order, row["senses"], strict=True)
        parts = ", ".join(f"{name}: {c['count']} ({c['share']:.0%})" for name, c in cells)
        yield f"  {row['group']}  {parts}"
    if test := found["test"]:
        hopeless = f"; so few {test.unit} cannot show a difference" * test.is_hopeless
        yield f"  p = {test.p:.2g} over {test.unit}, Cramér's V = {test.cramers_v:.2f}{hopeless}"


def sense_lines(profiles: Profiles) -> Iterator[str]:
    yield f"{profiles.found.word}:"
    for sense in profiles.records():
        name = sense.name * (sense.name != sense.sense)
        name = name if len(name) <= SHOWN_NAME else f"{name[:SHOWN_NAME].rsplit(' ', 1)[0]}…"
        yield f"  {sense.sense}: {_standing(sense)}  {name}".rstrip()
        if sense.attestation == UNCLEAR and sense.candidates:
            yield f"    nearest: {one_line(sense.candidates[0])}"
        if sense.is_new:
            yield f"    not in the dictionary, as in: {one_line(sense.examples[0])}"


def _standing(sense: SenseProfile) -> str:
    if sense.attestation in (None, ATTESTED):
        return f"{counted(sense.count, 'use')} ({sense.share:.0%})"
    return f"{sense.attestation}" + f", {sense.count:,} doubtful ({sense.share:.0%})" * (
        sense.count > 0
    )


def one_line(use: Use) -> str:
    return " ".join("".join(sentence(use)).split())


def sentence(use: Use) -> list[str]:
    """Before the target, the target, and after it."""
    start, end = sentence_of(use)
    whole = joined(use, use.text[start : use.start], use.form, use.text[use.end : end])
    return parts_of(cut(whole, len(whole.text)))


def source_of(row: Row, table: Table) -> str:
    """The author, the title and the file, as far as they are known, and the line or the row."""
    names = (
        table.named("author"),
        table.column("title"),
        table.column("file") or table.named("identifier"),
    )
    line = cell(row, table.column("file") and table.named("line"))
    place = f"line {line}" if line else f"row {row.number}" if isinstance(row, NumberedRow) else ""
    return ", ".join(filter(None, dict.fromkeys([*(cell(row, n).strip() for n in names), place])))


def sense_cards(profiles: Profiles, rows: Sequence[Row], table: Table) -> list[dict[str, Any]]:
    found, labels = profiles.found, profiles.neighbours.labels

    def quoted(places: Sequence[int]) -> list[dict[str, Any]]:
        return [
            {"text": sentence(found.uses[n]), "source": source_of(rows[n], table)} for n in places
        ]

    return [
        {
            "id": name,
            "colour": number,
            "name": profiles.names[name],
            "is_new": found.is_new(name),
            "size": int(profiles.members[number].sum()),
            "attestation": found.attestations.get(name),
            "examples": quoted(profiles.examples[number]),
            "candidates": quoted(profiles.candidates(name)),
            "finer": [
                {"size": size, "words": words, "example": quoted([place])[0]}
                for size, words, place in _finer(profiles, number)
            ],
            "collocates": [
                (word, labels[word], count) for word, count in profiles.collocates[number]
            ],
            "stability": None,
        }
        for number, name in enumerate(profiles.order)
    ]


def _finer(profiles: Profiles, number: int) -> Iterator[tuple[int, list[str], int]]:
    """A sense's clusters at the fine grain, if it has several: the size of each, the words that
    tell it from the others, and the place of its most typical use. The largest comes first.
    """
    found, neighbours = profiles.found, profiles.neighbours
    places = np.array(profiles.present, int)[profiles.members[number]].tolist()
    clusters = [found.finer[n] for n in places] if found.finer else []
    if len(sizes := Counter(clusters)) < 2:
        return
    uses, near = [found.uses[n] for n in places], [neighbours.of[n] for n in places]
    vectors = found.vectors[places].astype(np.float32)
    for cluster, size in sizes.most_common():
        members = np.equal(clusters, cluster)
        words = [neighbours.labels[word] for word, _ in portrait.collocates(near, members)]
        yield size, words[:FINER_WORDS], places[portrait.typical(uses, vectors, members)[0]]


def hit_of(profiles: Profiles, place: int, row: Row, table: Table) -> dict[str, Any]:
    """What a line of the concordance shows, whatever its sense."""
    use, how = profiles.found.uses[place], profiles.found.represented
    text = parts_of(cut(use, SHOWN_SIDE))
    return {
        "text": text,
        "source": source_of(row, table),
        "near": profiles.neighbours.of[place],
        "attention": _shades(text, *how.attention[place]) if how and how.attention else None,
    }


def describe(
    profiles: Profiles, rows: Sequence[Row], table: Table, by: Grouping | None
) -> dict[str, Any]:
    """All that the page shows of one word."""
    found, how = profiles.found, profiles.found.represented
    synsets = {sense.id: {"label": sense.synset_name} for sense in found.entry if sense.synset_name}
    senses = [card | synsets.get(card["id"], {}) for card in sense_cards(profiles, rows, table)]
    vectors = found.vectors[profiles.present].astype(np.float32)
    if how and len(profiles.order) > 1:
        steady = portrait.stability(vectors, profiles.members, how.rule.refine, how.spec.ward)
        senses = [sense | {"stability": x} for sense, x in zip(senses, steady, strict=True)]
    points = portrait.plane(vectors).round(3).tolist() if profiles.present else []
    shown = {word for words in profiles.collocates for word, _ in words}
    hits = []
    for n, point in zip(profiles.present, points, strict=True):
        hit = hit_of(profiles, n, rows[n], table)
        hit["near"] = {word: forms for word, forms in hit["near"].items() if word in shown}
        group = (by and by.group(rows[n])) or ""
        hits.append(hit | {"sense": str(found.senses[n]), "point": point, "group": group})
    return {
        "word": found.word,
        "method": how.method if how else None,
        "has_entry": bool(found.entry),
        "languages": [name_of(str(code)) for code in sorted(found.forms, key=str)],
        "is_doubtful": found.is_doubtful,
        "size": len(hits),
        "lacking": len(rows) - len(hits),
        "senses": senses,
        "hits": hits,
        "has_attention": bool(how and how.attention),
        "shares": shares_of(profiles, rows, by) if by else None,
    }


def write_report(
    path: Path, words: list[dict[str, Any]], source: str, model: str, account: Account | None = None
) -> None:
    lines = account.lines() if account else []
    write_page(path, "word_study", words=words, source=source, model=model, account=lines)


def _shades(text: list[str], tokens: list[str], weights: Vectors) -> list[list[float]]:
    """For each word to the left and to the right of the target, as the text writes them."""
    shades = (weights / weights.max(initial=1e-9)).round(2).tolist()
    before = len(_WORD.findall(text[0]))
    words = [n for n, token in enumerate(tokens) if token[0].isalnum()]
    targets = [place for place, n in enumerate(words) if tokens[n] == CENTERWORD]
    left = [spelt(word) for word in _WORD.findall(text[0])[-3:]]

    def fit(place: int) -> tuple[int, int]:
        preceding = [spelt(tokens[n]) for n in words[max(place - len(left), 0) : place]]
        return sum(a == b for a, b in zip(preceding[::-1], left[::-1], strict=False)), -abs(
            place - before
        )

    middle = max(targets, key=fit, default=0)  # its other occurrences are hidden too

    def outward(shown: list[str], read: list[int]) -> list[float]:
        queues: dict[str, deque[float]] = defaultdict(deque)
        for n in read:
            queues[spelt(tokens[n])].append(round(shades[n], 2))
        return [queue.popleft() if (queue := queues[spelt(word)]) else 0 for word in shown]

    return [
        outward(_WORD.findall(text[0])[::-1], words[:middle][::-1])[::-1],
        outward(_WORD.findall(text[2]), words[middle + 1 :]),
    ]
