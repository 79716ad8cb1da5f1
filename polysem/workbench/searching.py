"""Finding a word's uses, and bringing the stored ones up to date when the input has changed."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple, NoReturn

import numpy as np

from polysem.core.account import counted
from polysem.core.arguments import Grain
from polysem.core.cache import Arrays
from polysem.core.errors import PolysemError
from polysem.core.progress import steps
from polysem.core.use import Use
from polysem.corpus import page
from polysem.corpus.context_table import ContextTable, word_of
from polysem.corpus.hits import Hits, find_hits
from polysem.corpus.labels import held_labels, plain
from polysem.corpus.profiles import Profiles
from polysem.corpus.sorting import Sorted, clustered, entry_of, matched
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.sense import NO_SENSE
from polysem.induction.views import Views
from polysem.io.authorship import MODEL, USER, Authorship
from polysem.io.tables import Table, cell
from polysem.model.classifier import WordClassifier, features_of
from polysem.model.model import Model
from polysem.workbench.entries import as_sense, listed
from polysem.workbench.material import Material
from polysem.workbench.passages import Concordance, PlacedUse, recognised
from polysem.workbench.state import Named, State
from polysem.workbench.store import Saved, SavedSearch, WorkspaceDatabase

MOST_USES = 10_000  # of a word; of more, a sample is drawn
TEACHERS = 200  # old uses that are kept to sort the new ones by, where none is left in the input


class Correction(NamedTuple):
    """A person's label in a table. `signer` is a name that stands under `set_by`, or is empty."""

    passage: PlacedUse
    label: str
    signer: str


@dataclass
class Found:
    """All of a word's uses in the input."""

    passages: list[PlacedUse] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    hits: Hits | None = None
    notes: list[str] = field(default_factory=list)


class NoUses(PolysemError):
    """The input has none of a word that it once had."""


def corrections(passages: Sequence[PlacedUse], table: Table) -> dict[int, Correction]:
    """By place among the passages."""
    rows = [row for _, row in passages]
    authorship, found = Authorship(table, rows), {}
    for place, label in held_labels(rows, authorship, False).items():
        signer = cell(rows[place], authorship.columns[0]).strip()
        found[place] = Correction(
            passages[place], label, signer * (plain(signer) not in (USER, MODEL))
        )
    return found


def passages_of(contexts: ContextTable, word: str) -> list[PlacedUse]:
    pairs = zip(contexts.uses(word), contexts.rows_of(word), strict=True)
    return [PlacedUse(use, row) for use, row in pairs if use.form]


@dataclass
class Searcher:
    material: Material
    store: WorkspaceDatabase
    model: Model
    dictionary: Dictionary | None
    grain: Grain

    def update(self, word: str, brought: Sequence[Correction] = ()) -> None:
        """Store the word's uses as they are now, with the corrections `brought` from a table."""
        revision, search = self.material.revision(), self.store.searches().get(word)
        found = self._found(word, is_known=bool(search))
        old, arrays = self.store.uses(word)[:2] if search else (Concordance(), {})
        latest = self.store.state(word) if search else None
        uses, labels = self._renumbered(word, old, found, brought)
        if latest and _contexts(uses) == _contexts(old):
            uses.attention = old.attention
            states = [latest._replace(version=latest.version + 1)]
        elif latest and (latest.earlier or latest.later or latest.state.held):
            arrays, views = self._encoded(word, uses, {})[:2]
            state = self._extended(word, latest.state, uses, views)
            states = [latest._replace(version=latest.version + 1, state=state)]
        else:
            version = latest.version + 1 if latest else self.store.first_version(word)
            arrays, state = self._started(word, uses, labels)
            states = [Saved(version, None, "", state)]
        last = states[-1]
        signers = {number: label.signer for number, label in labels.items() if label.signer}
        state = last.state.labelled({n: x.label for n, x in labels.items()}, signers)
        if not latest:
            states = [last._replace(state=state)]
        elif state != last.state:
            states.append(Saved(last.version + 1, last.version, "table", state))
        seen = search.seen if search else uses.count
        for values in steps("Saving", [SavedSearch(states[0].version, revision, seen, None)]):
            self.store.put(word, uses, arrays, values, states)

    def _found(self, word: str, is_known: bool) -> Found:
        try:
            hits = self._hits(word, is_known)
        except NoUses:
            return Found(notes=["The input has no use of this word any more."])
        contexts = ContextTable(
            hits.table, [word], self.material.language, self.model, self.dictionary
        )
        passages = passages_of(contexts, word)
        if not passages and not is_known:
            raise PolysemError(f"no row has a form of {word!r} in its context")
        said = [*hits.account.remarks, *map(str, hits.account.omissions)]
        notes = [f"{note[0].upper()}{note[1:]}." for note in said]
        if lacking := len(contexts.groups[word]) - len(passages):
            notes.append(f"Left out for lack of the word: {counted(lacking, 'row')}.")
        return Found(passages, hits.table.columns, hits, notes)

    def _hits(self, word: str, is_known: bool) -> Hits:
        def refuse() -> NoReturn:
            raise NoUses(word)

        if self.material.is_table:
            column = (table := self.material.table()).column("word")
            if is_known and all(word_of(row, column) not in (word, "") for row in table.rows):
                refuse()
            return Hits(self.material.table(), [])
        corpus, path = self.material.corpus(), Path(self.material.source.name)
        unfound = refuse if is_known else lambda: corpus.account
        return find_hits(
            self.model, path, corpus.texts, [word], unfound, dictionary=self.dictionary
        )

    def _renumbered(
        self, word: str, old: Concordance, found: Found, brought: Sequence[Correction]
    ) -> tuple[Concordance, dict[int, Correction]]:
        """The uses under their old numbers, and the corrections that are new, by passage."""
        known, free = old.known, count(old.count)
        numbers = recognised([correction.passage for correction in brought], known)
        labels = {numbers[n] if n in numbers else next(free): x for n, x in enumerate(brought)}
        known |= {number: x.passage for number, x in labels.items() if number not in known}
        numbers = recognised(found.passages, known)
        uses = Concordance(columns=found.columns or old.columns, model=self.model.name)
        typed = corrections(found.passages, uses.header())
        needed = self.store.ever_held(word) | labels.keys()
        first = {*typed, *(place for place, number in numbers.items() if number in needed)}
        kept = _sample(found.passages, first)
        numbers |= {place: next(free) for place in kept if place not in numbers}
        uses.present = {numbers[place]: found.passages[place] for place in kept}
        if uses.present.keys().isdisjoint(old.present):
            needed |= {*list(old.known)[:: len(old.known) // TEACHERS + 1]}
        uses.gone = {n: x for n, x in known.items() if n in needed and n not in uses.present}
        uses.count, uses.is_whole = next(free), len(kept) == len(found.passages)
        uses.texts = found.hits.texts if found.hits else []
        sampled = f"This is a sample of {len(kept):,} of the {len(found.passages):,} uses."
        uses.notes = [sampled] * (not uses.is_whole) + found.notes
        return uses, _newly_typed(old, {numbers[n]: x for n, x in typed.items()}) | labels

    def _encoded(
        self, word: str, uses: Concordance, held: dict[int, str]
    ) -> tuple[Arrays, Views, Sorted | None]:
        """The features cover the passages that have gone too, since they still teach."""
        views, gone = (
            Views(self.model, [use for use, _ in part.values()])
            for part in (uses.present, uses.gone)
        )
        found = clustered(word, views, held, grain=self.grain) if views.uses else None
        spec = self.model.classifier
        features = np.vstack([features_of(part.rows, spec) for part in (views, gone) if part.uses])
        vectors = found.vectors if found else np.zeros((0, 2), np.float32)
        if found:
            profiles, table = Profiles(found), uses.header()
            rows = enumerate(row for _, row in uses.present.values())
            uses.attention = [page.hit_of(profiles, *row, table)["attention"] for row in rows]
        return {"vectors": vectors, "features": WordClassifier(features, spec).points}, views, found

    def _started(
        self, word: str, uses: Concordance, labels: dict[int, Correction]
    ) -> tuple[Arrays, State]:
        """For a word on which the user has not worked."""
        held = {place: labels[n].label for place, n in enumerate(uses.present) if n in labels}
        arrays, views, found = self._encoded(word, uses, held)
        if not found:
            return arrays, State.of([], [], {})
        forms, loaded = self.model.morphology(str(views.uses[0].language)), {}
        if self.dictionary is not None and (entry := entry_of(self.dictionary, word, forms)):
            found = matched(word, views, held, entry, grain=self.grain)
            loaded = {sense.id: listed(sense, self.dictionary.name) for sense in entry}
        elif found.is_doubtful:
            uses.notes.append("The first split was doubtful: this word may well have one sense.")
        senses = [loaded.get(name) or Named(id=name) for name in found.order() if name != NO_SENSE]
        return arrays, sorted_state(senses, uses, list(map(str, found.senses)))

    def _extended(self, word: str, state: State, uses: Concordance, views: Views) -> State:
        """A dictionary that was loaded gives its first guess for each use that is new."""
        local, numbers = state.of_uses(list(uses.present)), list(uses.present)
        new = [place for place, number in enumerate(numbers) if number >= len(state.clusters)]
        if not new or not any(sense.origins for sense in state.senses):
            return state
        senses = (as_sense(word, sense) for sense in state.senses)
        entry = tuple(sense for sense in senses if not sense.is_empty)
        found = matched(word, views, local.held, entry, seeks_new=False).senses
        ids = {sense.id for sense in state.senses}
        return state.clustered({numbers[n]: str(found[n]) for n in new if found[n] in ids})


def sorted_state(senses: Sequence[Named], uses: Concordance, labels: Sequence[str]) -> State:
    """With these first guesses for the present uses. One of no sense joins the first sense."""
    state = State.of(senses, [], {})
    ids = [sense.id for sense in state.senses]
    guesses = (label if label in ids else ids[0] for label in labels)
    return state.clustered(dict(zip(uses.present, guesses, strict=True)))


def _sample(passages: Sequence[PlacedUse], first: set[int]) -> list[int]:
    """Drawn by each text's hash, so that a use stays in the sample as others come and go."""

    def lot(place: int) -> int:
        use = passages[place].use
        return zlib.crc32(f"{use.start} {use.text}".encode(errors="replace"))

    others = sorted((n for n in range(len(passages)) if n not in first), key=lot)
    return sorted([*first, *others[: max(MOST_USES - len(first), 0)]])


def _newly_typed(old: Concordance, typed: dict[int, Correction]) -> dict[int, Correction]:
    """A label that the input had before may have been corrected since, so it is not set again."""
    numbers = list(old.known)
    earlier = corrections(list(old.known.values()), old.header())
    before = {numbers[place]: correction[1:] for place, correction in earlier.items()}
    return {number: x for number, x in typed.items() if before.get(number) != x[1:]}


def _contexts(uses: Concordance) -> tuple[int, list[tuple[int, Use]]]:
    """What the stored vectors depend on."""
    known = uses.known.items()
    return len(uses.present), [(number, replace(use, lemma="")) for number, (use, _) in known]
