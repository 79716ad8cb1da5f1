"""A user's table of contexts, filled in with senses. Every row and column is kept."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.corpus import labels
from polysem.corpus.inventory import NO_SENSE, Example, Inventory, identity
from polysem.datasets.ari import ari_by_word, rows_by_word, weighted_ari
from polysem.induction.clustering import Vectors, check_size
from polysem.io.concordance import ContextReader
from polysem.io.limits import MOST_ROWS
from polysem.io.tables import Row, Table, cell
from polysem.text.languages import cell_code, detect, name_of
from polysem.text.morphology import Morphology
from polysem.text.russian import normalize

if TYPE_CHECKING:
    from polysem.induction.engine import Engine
    from polysem.induction.represented import Represented

FLAG = "polysem_flag"
CAUSES = {
    "no_target": "lack their word",
    "no_fit": "fit no sense of the inventory",
    "shared_form": "have a form that more likely belongs to another word",
    "not_clustered": "have another word, or none",
}
DOUBTFUL = "doubtful_split"
RUSSE = ["context_id", "word", "gold_sense_id", "predict_sense_id", "positions", "context"]


@dataclass
class Found:
    """One word's rows with their senses. Without `represented`, an inventory gave those."""

    word: str
    rows: list[Row]
    uses: list[Use]
    senses: Sequence[int | str]
    vectors: Vectors
    forms: dict[str | None, Morphology]  # by the uses' languages
    represented: "Represented | None" = None
    is_doubtful: bool = False


def word_of(row: Row, column: str | None) -> str:
    """DWUG adds the part of speech to an English lemma."""
    return re.sub("_(nn|vb)$", "", _spelt(cell(row, column)))


def _spelt(word: str) -> str:
    """In Cyrillic an accent marks the stress, and elsewhere it is part of a letter."""
    is_cyrillic = re.search("[\u0400-\u04ff]", word)
    return normalize(word if is_cyrillic else unicodedata.normalize("NFC", word)).strip()


def labelled_ari(
    rows: Sequence[Row], word: str | None, gold: str, predicted: str
) -> dict[str, tuple[float, int]]:
    """ARI by word, over the rows that have both labels."""
    triples = [
        (word_of(r, word), *(labels.plain(cell(r, c)) for c in (gold, predicted))) for r in rows
    ]
    triples = [triple for triple in triples if all(triple[1:])]
    return ari_by_word(*zip(*triples, strict=True)) if triples else {}


class ContextTable:
    """`forms` gives a language's morphology, which tells a concordance's word from its hits."""

    def __init__(
        self,
        table: Table,
        word: str | None,
        language: str | None,
        forms: Callable[[str], Morphology],
    ) -> None:
        self._language, self._language_column = language, table.column("language")
        self._languages: Counter[tuple[str | None, bool]] = Counter()  # and whether detected
        self.table, self._reader, self._word = table, ContextReader(table), table.column("word")
        self._predicted = table.column("predicted") or "predict_sense_id"
        self.columns = list(dict.fromkeys([*table.columns, self._predicted]))
        self._is_russe, self.kept = self.columns[: len(RUSSE)] == RUSSE, 0
        self.rows = list(islice(table.rows, MOST_ROWS + 1))
        if len(self.rows) > MOST_ROWS:
            raise PolysemError(f"{table.path} has over {MOST_ROWS:,} rows: split it by word")
        if not self.rows:
            raise PolysemError(f"{table.path} has a header but no contexts")
        if not self._word and not word and self._reader.has_hits:
            texts = [self._reader.context(row)[0] for row in self.rows[:1000]]
            hits = [hit for hit in map(self._reader.hit, self.rows) if hit] or [""]
            word = forms(self._language_of(self.rows[0]) or detect(texts)).shared_lemma(hits)
        if not self._word and not word:
            raise PolysemError(f"{table.path} has no column named word: name the word with --word")
        chosen = _spelt(word or "")
        groups = rows_by_word(word_of(row, self._word) or chosen for row in self.rows)
        self.groups = {w: rows for w, rows in groups.items() if w and chosen in ("", w)}
        if not self.groups:
            raise PolysemError(f"no row of {table.path} has {word or 'anything'} as its word")
        for name, rows in self.groups.items():
            check_size(name, len(rows))

    def _language_of(self, row: Row) -> str | None:
        return self._language or cell_code(cell(row, self._language_column))

    def uses(self, engine: "Engine", word: str) -> list[Use]:
        """For the word's rows."""
        rows = [self.rows[n] for n in self.groups[word]]
        texts, hints = zip(*map(self._reader.context, rows), strict=True)
        uses = engine.locate(word, texts, hints, given := list(map(self._language_of, rows)))
        self._languages.update((u.language, not code) for u, code in zip(uses, given, strict=True))
        return uses

    def fill(
        self,
        engine: "Engine",
        clusters: int | None,
        method: str | None,
        inventory: Inventory | None,
        keep_numbers: bool = False,
    ) -> Iterator[Found]:
        """Yields word by word, and flags the rows after the last."""
        flags, replaced = dict.fromkeys(range(len(self.rows)), "not_clustered"), {}
        words = {w: ns for w, ns in self.groups.items() if not inventory or w in inventory.words}
        if inventory and not words:
            has, needed = (", ".join(list(names)[:10]) for names in (inventory.words, self.groups))
            raise PolysemError(f"the inventory has {has}, but the input has {needed}")
        typed = {w: self._held(w, clusters, keep_numbers) for w in words}
        doubtful = []
        for word, numbers in progress("induce", words.items(), unit="word", leave=False):
            held = typed[word]
            found = self._find(engine, word, held, clusters, method, inventory)
            self.kept += len(held)
            doubtful += [word] * found.is_doubtful
            for place, (n, row, use) in enumerate(
                zip(numbers, found.rows, found.uses, strict=True)
            ):
                flags[n] = DOUBTFUL * found.is_doubtful if use.form else "no_target"
                if place in held:
                    continue
                if cell(row, self._predicted).strip():
                    replaced[n] = row[self._predicted]
                row[self._predicted] = sense = found.senses[place]
                if use.form and sense == NO_SENSE:
                    flags[n] = "no_fit"
                elif use.form and found.forms[use.language].is_shared(use):
                    flags[n] = "shared_form"
            yield found
        labels.set_aside(replaced, self.rows, self.columns)
        self._flag(flags)
        if doubtful:
            message = f"{DOUBTFUL}: these words may well have one sense: {listed(doubtful)}"
            warnings.warn(message, PolysemWarning, stacklevel=2)

    def _held(self, word: str, clusters: int | None, keep_numbers: bool) -> dict[int, str]:
        rows = [self.rows[n] for n in self.groups[word]]
        held = labels.held_labels(rows, self._predicted, keep_numbers)
        if clusters and len(names := labels.sense_names(held)) > clusters:
            raise PolysemError(
                f"--clusters is {clusters}, but {self._predicted} has {len(names)} senses of "
                f"{word}: ask for more, or clear those labels"
            )
        return held

    def _find(
        self,
        engine: "Engine",
        word: str,
        held: dict[int, str],
        clusters: int | None,
        method: str | None,
        inventory: Inventory | None,
    ) -> Found:
        rows: list[Row] = [self.rows[n] for n in self.groups[word]]
        uses = self.uses(engine, word)
        forms = {code: engine.space.morphology(code) for code in {use.language for use in uses}}
        if inventory:
            joined = Inventory({word: inventory.words[word]})
            typed = (Example(sense, *self._reader.context(rows[n])) for n, sense in held.items())
            joined.update(word, typed)
            return Found(word, rows, uses, *joined.apply(word, uses, engine), forms)
        order = {name: n for n, name in enumerate(labels.sense_names(held), 1)}
        guides = {place: order[name] for place, name in held.items() if name in order}
        senses, how, is_doubtful = engine.induce(uses, clusters, method, guides)
        named = labels.named(senses.tolist(), held)
        return Found(word, rows, uses, named, how.vectors, forms, how, is_doubtful)

    def examples(self) -> dict[str, list[Example]]:
        """The rows that have a sense, as an inventory takes them."""
        column, words = self.table.required("predicted"), {}
        for word, numbers in self.groups.items():
            seen: dict[tuple[str, ...], tuple[int, Example]] = {}
            for number in numbers:
                row = self.rows[number]
                example = Example(cell(row, column).strip(), *self._reader.context(row))
                if example.sense and example.context.strip():
                    key = identity(example.context, example.position)
                    first, other = seen.setdefault(key, (row.number, example))
                    if labels.plain(other.sense) != labels.plain(example.sense):
                        raise PolysemError(
                            f"{self.table.path}: rows {first} and {row.number} have the same "
                            f"context, but the senses {other.sense} and {example.sense}"
                        )
            if seen:
                words[word] = [example for _, example in seen.values()]
        if not words:
            raise PolysemError(f"{self.table.path} has nothing in {column}")
        return words

    def _flag(self, flags: dict[int, str]) -> None:
        for flag, cause in CAUSES.items():
            if rows := [str(self.rows[n].number) for n, value in flags.items() if value == flag]:
                message = f"{flag}: these rows {cause}: {listed(rows)}"
                warnings.warn(message, PolysemWarning, stacklevel=2)
        # A RUSSE file keeps its six columns, so there the warning is the flag.
        if FLAG in self.columns or (any(flags.values()) and not self._is_russe):
            self.columns = list(dict.fromkeys([*self.columns, FLAG]))
            for number, row in enumerate(self.rows):
                row[FLAG] = flags[number]

    def csv_delimiter(self) -> str | None:
        is_csv = self.table.path.suffix.lower() == ".csv"
        return "\t" if self._is_russe else self.table.delimiter if is_csv else None

    def languages(self) -> str:
        """Of the rows that were read."""
        names = (name_of(str(code)) + ", detected" * own for code, own in self._languages)
        return f"language: {'; '.join(names)}"

    def summary(self) -> Iterator[str]:
        if self.kept:
            yield f"kept {self.kept:,} labels of {self._predicted}"
        gold = self.table.column("gold")
        rows = [self.rows[n] for numbers in self.groups.values() for n in numbers]
        if gold and (scores := labelled_ari(rows, self._word, gold, self._predicted)):
            yield f"ARI {weighted_ari(scores):.3f}"


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:20]) + ", ..." * (len(names) > 20)
