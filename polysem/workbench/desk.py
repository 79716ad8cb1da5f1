"""One word in the workbench: its uses, their senses as the user has corrected them, and exports."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from polysem.clustering.ward import Tree
from polysem.core.errors import PolysemError
from polysem.corpus import page, portrait
from polysem.corpus.groups import Grouping, Groups
from polysem.corpus.profiles import Neighbours, Profiles
from polysem.corpus.sorting import Sorted, entry_of, matched
from polysem.dictionaries.inventory import Inventory
from polysem.dictionaries.sense import NO_SENSE, Sense, definition_use
from polysem.dictionaries.several import DictionaryLike, opened
from polysem.induction.views import Views
from polysem.io.places import check_place
from polysem.model.model import Model
from polysem.text.languages import ENGLISH
from polysem.text.morphology import Morphology
from polysem.workbench import lines
from polysem.workbench.entries import as_sense, joined
from polysem.workbench.exports import SortedRow, WorkedEntry
from polysem.workbench.following import Followed, Follower
from polysem.workbench.searching import sorted_state
from polysem.workbench.state import Named, State
from polysem.workbench.store import Conflict, Saved, WorkspaceDatabase, conflict

if TYPE_CHECKING:
    from polysem.workbench.workspace import Workspace

NEW_SENSE = "+"  # as the sense to move uses to


class Desk:
    """Every edit is saved at once. With `version` it raises if that is no longer the latest.

    A use goes by its place in `uses`. When the texts have changed, open the word again.
    """

    def __init__(
        self, word: str, workspace: "Workspace", store: WorkspaceDatabase, model: Model
    ) -> None:
        self.word, self._workspace, self._store, self._model = word, workspace, store, model
        self._stored, arrays, self.edition = store.uses(word)
        self._vectors, self._numbers = arrays["vectors"], list(self._stored.present)
        self.passages = list(self._stored.present.values())
        self.uses, self._rows = [x.use for x in self.passages], [x.row for x in self.passages]
        self._table = self._stored.header(workspace.material.aliases)
        self._follower = Follower(arrays.get("features", self._vectors), model.classifier)
        self._last: tuple[object, Followed] | None = None
        self.notes: list[str] = self._stored.notes

    def move(self, uses: Sequence[int], sense: str | None, version: int | None = None) -> None:
        """To a sense's id, "none", or "+" for a new one. None gives them back to the model."""

        def edit(state: State) -> State:
            if not len(uses) or not all(0 <= use < len(self.uses) for use in uses):
                last = len(self.uses) - 1
                raise PolysemError(f"name some uses, by their numbers from 0 to {last}")
            state = state.added() if sense == NEW_SENSE else state
            numbers = [self._numbers[use] for use in uses]
            return state.moved(numbers, state.senses[-1].id if sense == NEW_SENSE else sense)

        self._edit("release" if sense is None else "move", edit, version)

    def add(self, name: str = "", definition: str = "", version: int | None = None) -> None:
        self._edit("new sense", lambda state: state.added(name, definition), version)

    def describe(
        self,
        sense: str,
        name: str | None = None,
        definition: str | None = None,
        version: int | None = None,
    ) -> None:
        action = "definition" if name is None else "name"
        self._edit(action, lambda state: state.described(sense, name, definition), version)

    def merge(self, sense: str, into: str, version: int | None = None) -> None:
        self._edit("merge", lambda state: state.merged(sense, into), version)

    def split(self, sense: str, version: int | None = None) -> None:
        """The half that has fewer of the user's own uses, or else the smaller, is the new sense."""

        def edit(state: State) -> State:
            rows = np.flatnonzero(np.array(self._labels(state), str) == state.sense(sense).id)
            if len(rows) < 2:
                raise PolysemError("a sense needs two uses to be split")
            cut = Tree(self._vectors[rows].astype(np.float32)).cut(2, refine=True)
            halves = [[self._numbers[n] for n in rows[cut == number]] for number in (1, 2)]
            halves.sort(key=lambda half: (-len(state.held.keys() & half), -len(half)))
            split = state.split(sense, *halves)
            if not {sense, split.senses[-1].id} <= {*self._labels(split)}:
                raise PolysemError(
                    "this sense does not fall into two, since its uses are all like those that you "
                    "have put there: move a use to a new sense, and its like will follow"
                )
            return split

        self._edit("split", edit, version)

    def load(self, dictionary: DictionaryLike, version: int | None = None) -> None:
        """Its senses replace those that the user has not touched. One that shares its id with a
        sense's name, or was loaded before, is that sense.
        """
        loaded = opened(dictionary)

        def edit(state: State) -> State:
            if not self.uses:
                raise PolysemError(f"{self.word} has no uses to sort")
            if not (entry := entry_of(loaded, self.word, next(iter(self._forms.values())))):
                raise PolysemError(f"{loaded.name} has no entry for {self.word}")
            senses, kept, listed = joined(state, entry, loaded.name, self._entry(state).sentences())
            held = {number: kept.get(name, name) for number, name in state.held.items()}
            mine = (as_sense(self.word, s) for s in senses.values() if s.id not in listed)
            entry += tuple(sense for sense in mine if not sense.is_empty)
            local = {place: held[n] for place, n in enumerate(self._numbers) if n in held}
            found = matched(self.word, Views(self._model, self.uses), local, entry)
            labels = [listed.get(str(name), str(name)) for name in found.senses]
            others = (name for name in dict.fromkeys(labels) if name not in (*senses, NO_SENSE))
            named = [*senses.values(), *(Named(id=name) for name in others)]
            new = sorted_state(named, self._stored, labels)
            return new.model_copy(update={"held": held, "signers": state.signers})

        self._edit("dictionary", edit, version)
        self._workspace.keep(loaded)

    def undo(self, version: int | None = None) -> None:
        latest = self._latest(version)
        if latest.earlier is None:
            raise PolysemError("there is nothing to undo")
        earlier = self._store.state(self.word, latest.earlier)
        undone = earlier._replace(version=latest.version + 1, later=latest.version)
        self._store.append(self.word, undone)

    def redo(self, version: int | None = None) -> None:
        latest = self._latest(version)
        if latest.later is None:
            raise PolysemError("there is nothing to redo")
        later = self._store.state(self.word, latest.later)
        self._store.append(self.word, later._replace(version=latest.version + 1))

    def mark_seen(self, version: int | None = None) -> None:
        """No use counts as new any more."""
        self._latest(version)
        self._store.note(self.word, seen=self._stored.count, summary=None)

    def _edit(self, action: str, edit: Callable[[State], State], version: int | None) -> None:
        latest = self._latest(version)
        if (state := edit(latest.state)) != latest.state:
            self._store.append(self.word, Saved(latest.version + 1, latest.version, action, state))

    def _latest(self, version: int | None = None) -> Saved:
        latest = self._store.state(self.word)
        if self._store.search(self.word).edition != self.edition:
            raise Conflict(f"the uses of {self.word} have changed meanwhile: open it again")
        if version not in (None, latest.version):
            raise conflict(self.word)
        return latest

    @property
    def version(self) -> int:
        return self._store.version(self.word)

    @property
    def state(self) -> State:
        return self._latest().state

    def labels(self) -> list[str]:
        """The id of each use's sense."""
        return self._labels(self.state)

    def _labels(self, state: State) -> list[str]:
        return self._followed(state).labels

    def _followed(self, state: State) -> Followed:
        key = [sense.id for sense in state.senses], state.clusters, state.owners, state.held
        if not (last := self._last) or last[0] != key:
            labels, certainty = self._follower.follow(state.of_uses(list(self._stored.known)))
            size = len(self.uses)
            self._last = last = key, Followed(labels[:size], certainty[:size])
        return last[1]

    def new(self) -> list[int]:
        """The uses that came with a change of the texts, until they are set or marked as seen."""
        return self._new(self.state)

    def _new(self, state: State) -> list[int]:
        seen = self._store.search(self.word).seen
        return [place for place, n in enumerate(self._numbers) if n >= seen and n not in state.held]

    def lost(self) -> list[dict[str, Any]]:
        """The corrections whose passages have gone, each with its `text`, `source` and `sense`."""
        state = self.state
        titles = state.titles()
        return [
            {
                "text": page.sentence(use),
                "source": page.source_of(row, self._table),
                "sense": titles[state.held[number]],
            }
            for number, (use, row) in self._stored.gone.items()
            if number in state.held
        ]

    def passage(self, use: int) -> dict[str, Any]:
        """A use's `source`, and its `text` with more on each side than the concordance shows."""
        if not 0 <= use < len(self.uses):
            raise PolysemError(f"there is no use {use}")
        text = lines.wider(self.passages[use], self._workspace.corpus)
        return {"text": text, "source": page.source_of(self._rows[use], self._table)}

    def likeness(self, to: int | str) -> list[float]:
        """Of each use, to the use of this number or to a definition."""
        if isinstance(to, str):
            [vector] = self._model.definitions.vectors([definition_use(self.word, to)])
            cosines = self._model.vectors(self.uses, is_kept=True) @ vector
        elif 0 <= to < len(self.uses):
            cosines = self._vectors.astype(np.float32) @ self._vectors[to].astype(np.float32)
        else:
            raise PolysemError(f"there is no use {to}")
        return [round(cosine, 4) for cosine in cosines.tolist()]

    @cached_property
    def _forms(self) -> dict[str | None, Morphology]:
        codes = {use.language for use in self.uses}
        return {code: self._model.morphology(code or ENGLISH) for code in codes}

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.uses, self._forms, self.word)

    @cached_property
    def hits(self) -> list[dict[str, Any]]:
        """What the concordance shows of each use, whatever its sense."""
        if not self.uses:
            return []
        profiles = self._profiles(self.state)
        points = portrait.plane(self._vectors.astype(np.float32)).round(3).tolist()
        columns = zip(self._rows, points, self._stored.attention, self.dates(), strict=True)
        return [
            page.hit_of(profiles, n, row, self._table)
            | {"point": point, "attention": shades, "date": date}
            | {"file": lines.text_name(row, self._table)}
            for n, (row, point, shades, date) in enumerate(columns)
        ]

    def dates(self, date_order: str | None = None) -> list[str | None]:
        """Of each use, as a year or as YYYY-MM-DD."""
        return lines.dates_of(self._rows, self._table, date_order)

    def outline(self) -> dict[str, Any]:
        """What an edit changes in the concordance, as plain values. It is quick."""
        version, earlier, action, state, later = self._latest()
        labels, certainty = self._followed(state)
        sizes, titles = Counter(labels), state.titles()
        ids = [*(sense.id for sense in state.senses), *[NO_SENSE] * (NO_SENSE in sizes)]
        return {
            "word": self.word,
            "version": version,
            "edition": self.edition,
            "undo": action if earlier else None,
            "redo": self._store.state(self.word, later).action if later else None,
            "size": len(self.uses),
            "senses": [
                {"id": name, "label": titles[name], "colour": colour, "size": sizes[name]}
                for colour, name in enumerate(ids)
            ],
            "labels": labels,
            "held": [place for place, n in enumerate(self._numbers) if n in state.held],
            "new": self._new(state),
            "certainty": certainty.astype(float).round(4).tolist(),
        }

    def view(
        self, by: str | None = None, groups: Groups = None, date_order: str | None = None
    ) -> dict[str, Any]:
        """The `outline`, with the senses' cards and shares, and the `lost` corrections."""
        outline = self.outline()
        state = self._store.state(self.word, outline["version"]).state
        profiles, grouping = self._profiles(state), self._grouping(by, groups, date_order)
        known, titles = {sense.id: sense for sense in state.senses}, state.titles()
        cards = page.sense_cards(profiles, self._rows, self._table)
        for card in cards:
            sense = known.get(card["id"], Named(id=NO_SENSE))
            card["label"] = titles[sense.id]
            card |= {"own_name": sense.name, "definition": sense.definition}
        return outline | {
            "senses": cards,
            "lost": self.lost(),
            "groups": [grouping.group(row) or "" for row in self._rows] if grouping else None,
            "group_names": grouping.names if grouping else [],
            "shares": page.shares_of(profiles, self._rows, grouping) if grouping else None,
        }

    def _profiles(self, state: State, names: dict[str, str] | None = None) -> Profiles:
        names = names or {sense.id: sense.id for sense in state.senses}
        labels: list[int | str] = [names.get(label, label) for label in self._labels(state)]
        definitions = {names[s.id]: s.definition for s in state.senses if s.definition}
        found = Sorted(
            self.word, self.uses, labels, self._vectors, self._forms, definitions=definitions
        )
        entry = tuple(Sense(self.word, name) for name in names.values())
        return Profiles(replace(found, entry=entry), self._neighbours)

    def _grouping(self, by: str | None, groups: Groups, date_order: str | None) -> Grouping | None:
        if not by or not self.uses:
            return None
        # A sample's counts say nothing of how frequent a sense is.
        texts = [(labels, size * self._stored.is_whole) for labels, size in self._stored.texts]
        return Grouping(self._table, by, self._rows, texts, groups, date_order)

    def labelled_rows(self) -> list[SortedRow]:
        """Each use's row, with its sense as a table has it."""
        state = self.state
        profiles = self._profiles(state, {sense.id: sense.label for sense in state.senses})
        labels, names = map(str, profiles.found.senses), profiles.names
        return [
            SortedRow(
                self.word, row, label, names[label], n in state.held, state.signers.get(n, "")
            )
            for n, row, label in zip(self._numbers, self._rows, labels, strict=True)
        ]

    def entry(self) -> WorkedEntry:
        """The senses, with the uses that the user confirmed."""
        return self._entry(self.state)

    def _entry(self, state: State) -> WorkedEntry:
        confirmed = defaultdict(list)
        for number, passage in self._stored.known.items():
            if number in state.held:
                confirmed[state.held[number]].append(passage)
        return WorkedEntry(self.word, state, dict(confirmed))

    def write(self, path: str | Path) -> None:
        """As `Workspace.write`. Of texts, it has this word's uses alone."""
        self._workspace.write(path, self.word)

    def write_dictionary(self, path: str | Path) -> None:
        """The whole project's, as `Workspace.write_dictionary`."""
        self._workspace.write_dictionary(path)

    def inventory(self) -> Inventory:
        """This word's part of `Workspace.inventory`."""
        return self._workspace.inventory(self.word)

    def report(
        self,
        path: str | Path,
        by: str | None = None,
        groups: Groups = None,
        date_order: str | None = None,
    ) -> None:
        source, state = self._workspace.source, self.state
        check_place(Path(path), page.SUFFIXES, [source])
        if not self.uses:
            raise PolysemError(f"{self.word} has no uses to report on")
        profiles, attention = self._profiles(state, state.readable_ids()), self._stored.attention
        grouping = self._grouping(by, groups, date_order)
        word = page.describe(profiles, self._rows, self._table, grouping)
        word |= {"has_entry": False, "has_attention": any(attention)}
        word["hits"] = [h | {"attention": a} for h, a in zip(word["hits"], attention, strict=True)]
        page.write_report(Path(path), [word], source.name, self._stored.model)
