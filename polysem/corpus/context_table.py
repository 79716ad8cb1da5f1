"""A user's table of contexts, filled in with senses. Every row and column is kept."""

import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from polysem.clustering.ward import check_size
from polysem.core.account import Account, counted
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.corpus import labels
from polysem.corpus.profiles import Profiles
from polysem.datasets.ari import ari_by_word, rows_by_word, weighted_ari
from polysem.dictionaries.dictionary import Dictionary, favoured_by
from polysem.dictionaries.inventory import Example, identity
from polysem.dictionaries.lookup import Lookup
from polysem.dictionaries.sense import NO_SENSE
from polysem.io.authorship import Authorship
from polysem.io.concordance import ContextReader
from polysem.io.limits import MOST_ROWS
from polysem.io.output import RUSSE, Alternatives, write_table
from polysem.io.tables import NumberedRow, Row, Table, cell
from polysem.model.hits import Verdict, locate
from polysem.model.model import Model
from polysem.text.languages import cell_code, detect, name_of
from polysem.text.russian import normalize

FLAG = "polysem_flag"
CAUSES = {  # of the flags that the account does not tell of
    "no_fit": "fit no sense of the dictionary",
    "shared_form": "have a form that may well belong to another word",
}
DOUBTFUL, NAME = "doubtful_split", "sense_name"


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
    """With `words`, only their rows form `groups`. One word also serves rows that name none."""

    def __init__(
        self,
        table: Table,
        words: Sequence[str],
        language: str | None,
        model: Model,
        dictionary: Dictionary | None = None,
    ) -> None:
        self._dictionary, self._favoured = dictionary, favoured_by(dictionary)
        self._model, self._flags = model, dict[int, str]()
        self._language, self._language_column = language, table.column("language")
        self._languages: dict[tuple[str | None, bool], None] = {}  # and whether detected
        self.table, self._reader, self._word = table, ContextReader(table), table.column("word")
        self._predicted = table.column("predicted") or "predict_sense_id"
        self.columns = list(dict.fromkeys([*table.columns, self._predicted]))
        self._is_russe, self.kept = self.columns[: len(RUSSE)] == RUSSE, 0
        self._replaced: dict[int, object] = {}
        self.rows = list(islice(table.rows, MOST_ROWS + 1))
        if len(self.rows) > MOST_ROWS:
            raise PolysemError(f"{table.path} has over {MOST_ROWS:,} rows: split it by word")
        if not self.rows:
            raise PolysemError(f"{table.path} has a header but no contexts")
        self._authorship = Authorship(table, self.rows)
        if not self._word and not words and self._reader.has_hits:
            texts = [self._reader.context(row)[0] for row in self.rows[:1000]]
            hits = [hit for hit in map(self._reader.hit, self.rows) if hit] or [""]
            code = self._language_of(self.rows[0]) or detect(texts, self._favoured)
            words = [model.morphology(code).shared_lemma(hits)]
        if not self._word and len(words) != 1:
            raise PolysemError(f"{table.path} has no column named word: name the word with --word")
        chosen = [word_of({"word": word}, "word") for word in words]
        only = chosen[0] if len(chosen) == 1 else ""
        groups = rows_by_word(word_of(row, self._word) or only for row in self.rows)
        self.groups = {w: rows for w, rows in groups.items() if w and w in (chosen or [w])}
        if not self.groups:
            wanted = listed(words) or "anything"
            raise PolysemError(f"no row of {table.path} has {wanted} as its word")
        for name, rows in self.groups.items():
            check_size(name, len(rows))

    def _language_of(self, row: Row) -> str | None:
        return self._language or cell_code(cell(row, self._language_column))

    def language_of(self, word: str) -> str:
        rows = self.rows_of(word)
        return self._language_of(rows[0]) or detect(
            [word, *(self._reader.context(r)[0] for r in rows)], self._favoured
        )

    def rows_of(self, word: str) -> list[NumberedRow]:
        return [self.rows[n] for n in self.groups[word]]

    def uses(self, word: str, rows: Sequence[Row] | None = None) -> list[Use]:
        """For the word's rows, or these of them."""
        rows = self.rows_of(word) if rows is None else rows
        texts, hints = zip(*map(self._reader.context, rows), strict=True)
        given = list(map(self._language_of, rows))
        uses = locate(self._model, word, texts, hints, given, self._favoured)
        self._languages |= {(u.language, not c): None for u, c in zip(uses, given, strict=True)}
        return [use if use.form else self._in_listed_form(use) for use in uses]

    def _in_listed_form(self, use: Use) -> Use:
        """With the span of a form that only the dictionary knows, if the context has one."""
        if self._dictionary is None:
            return use
        lookup = Lookup(self._dictionary, self._model.morphology(use.language, is_quiet=True))
        start, end = next(iter(lookup.occurrences(use.text, use.lemma)), (0, 0))
        return replace(use, start=start, end=end)

    def held(self, word: str, clusters: int | None, keep_all: bool) -> dict[int, str]:
        """The labels that a person set, or all, by place among the word's rows."""
        held = labels.held_labels(self.rows_of(word), self._authorship, keep_all)
        if clusters and len(names := labels.sense_names(held)) > clusters:
            raise PolysemError(
                f"--clusters is {clusters}, but {self._predicted} has {len(names)} senses of "
                f"{word}: ask for more, or clear those labels"
            )
        return held

    def fill(
        self, word: str, profiles: Profiles, held: dict[int, str], verdicts: Sequence[Verdict]
    ) -> None:
        found, self.kept = profiles.found, self.kept + len(held)
        for place, (n, use) in enumerate(zip(self.groups[word], found.uses, strict=True)):
            row, sense = self.rows[n], found.senses[place]
            self._flags[n] = DOUBTFUL * found.is_doubtful if use.form else "no_target"
            self._add(row, NAME, profiles.names.get(str(sense)))
            if found.matches and use.form:
                ids, match = [defined.id for defined in found.entry], found.matches[place]
                chances = sorted(zip(ids, match.chances, strict=True), key=lambda pair: -pair[1])
                scores = {name: round(chance, 4) for name, chance in chances if name != NO_SENSE}
                self._add(row, "score", scores.pop(str(sense), None))
                self._add(row, "fit", match.fit and round(match.fit, 4))
                others = ({"sense_key": key, "score": score} for key, score in scores.items())
                self._add(row, "alternatives", Alternatives(others))
            if place in held:
                self._sign(row, is_by_user=not self._authorship.is_by_model(row))
                continue
            if cell(row, self._predicted).strip():
                self._replaced[n] = row[self._predicted]
            row[self._predicted] = sense
            self._sign(row, is_by_user=False)
            if use.form and (sense == NO_SENSE or found.is_new(str(sense))):
                self._flags[n] = "no_fit"
            elif verdicts[place].is_doubtful:
                self._flags[n] = "shared_form"

    def _sign(self, row: Row, is_by_user: bool) -> None:
        if not self._is_russe:
            row |= self._authorship.cells(row, row[self._predicted], is_by_user)
            self.columns += [c for c in self._authorship.columns if c not in self.columns]

    def _add(self, row: Row, name: str, value: object) -> None:
        """A RUSSE file keeps its six columns. A column of the user's own keeps its name."""
        is_ours = self.table.named(NAME) and self.table.column("predicted")
        is_taken = self.table.named(f"polysem_{name}") or (self.table.named(name) and not is_ours)
        is_taken = is_taken or (
            name == "score" and self.table.named(name) and not self.table.named("fit")
        )
        if not self._is_russe:
            row[column := f"polysem_{name}" if is_taken else name] = value
            self.columns += [column] * (column not in self.columns)

    def finish(self) -> None:
        """After the last word: set the replaced labels aside, and flag the rows."""
        labels.set_aside(self._replaced, self.rows, self.columns)
        self._flag(dict.fromkeys(range(len(self.rows)), "not_clustered") | self._flags)

    @property
    def account(self) -> Account:
        """The rows read, and those that get no sense, by their numbers in the file."""
        account = Account()
        account.read["row"] = len(self.rows)
        grouped = {n for numbers in self.groups.values() for n in numbers}
        for n, row in enumerate(self.rows):
            if n not in grouped:
                reason = "another word" if word_of(row, self._word) else "no word"
                account.leave_out("row", reason, [row.number])
            elif self._flags.get(n) == "no_target":
                account.leave_out("row", "the context lacks its word", [row.number])
        return account

    def examples(self, keep_all: bool = False) -> dict[str, list[Example]]:
        """The rows that have a sense, as an inventory takes them. A person's label comes first."""
        column, words = self._predicted if self._flags else self.table.required("predicted"), {}
        for word in self.groups:
            seen: dict[tuple[str, ...], tuple[int, Example]] = {}
            for row in self._vouched(word, keep_all):
                example = Example(cell(row, column).strip(), *self._reader.context(row))
                if example.sense and example.context.strip():
                    key = identity(example.context, example.position)
                    first, other = seen.setdefault(key, (row.number, example))
                    is_other = labels.plain(other.sense) != labels.plain(example.sense)
                    if is_other and not self._authorship.is_by_model(row):
                        raise PolysemError(
                            f"{self.table.path}: rows {first} and {row.number} have the same "
                            f"context, but the senses {other.sense} and {example.sense}"
                        )
            if seen:
                words[word] = [example for _, example in sorted(seen.values(), key=lambda x: x[0])]
        if not words:
            raise PolysemError(f"{self.table.path} has nothing in {column}")
        return words

    def _vouched(self, word: str, keep_all: bool) -> list[NumberedRow]:
        rows = self.rows_of(word)
        if guesses := set() if keep_all else labels.guesses(rows, self._authorship):
            message = (
                f"{word}: left out {counted(len(guesses), 'row')} to which polysem gave your "
                "names: set their set_by to user, or give --keep-labels"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)
        kept = (row for place, row in enumerate(rows) if place not in guesses)
        return sorted(kept, key=self._authorship.is_by_model)

    def _flag(self, flags: dict[int, str]) -> None:
        for flag, cause in CAUSES.items():
            if rows := [str(self.rows[n].number) for n, value in flags.items() if value == flag]:
                message = f"{flag}: these rows {cause}: {listed(rows)}"
                warnings.warn(message, PolysemWarning, stacklevel=2)
        # A RUSSE file keeps its six columns, so there the warnings and the account are the flags.
        if FLAG in self.columns or (any(flags.values()) and not self._is_russe):
            self.columns = list(dict.fromkeys([*self.columns, FLAG]))
            for number, row in enumerate(self.rows):
                row[FLAG] = flags[number]

    def write(self, path: Path, columns: list[str], rows: Sequence[Row]) -> Path:
        """Returns the file written, which is beside `path` if that has something to lose."""
        source = Path(str(self.table.path))
        contexts = [] if source.exists() else [self._reader.context(row) for row in rows]
        origin = content_key(str(source.resolve()), contexts)
        return write_table(path, columns, rows, self.csv_delimiter(), origin)

    def csv_delimiter(self) -> str | None:
        is_csv = self.table.path.suffix.lower() == ".csv" and len(self.table.columns) > 1
        return "\t" if self._is_russe else self.table.delimiter if is_csv else None

    def languages(self) -> str:
        """Of the rows that were read."""
        names = (
            name_of(str(code)) + ", detected" * is_detected for code, is_detected in self._languages
        )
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
