"""One word in the workbench: its uses, their senses as the user has corrected them, and exports."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from polysem.clustering.ward import Tree
from polysem.core.errors import PolysemError
from polysem.core.use import Use
from polysem.corpus import page, portrait
from polysem.corpus.groups import Grouping, Groups
from polysem.corpus.profiles import Neighbours, Profiles
from polysem.corpus.sorting import Sorted, entry_of, matched
from polysem.dictionaries.inventory import Example, Inventory
from polysem.dictionaries.sense import NO_SENSE, Sense, definition_use
from polysem.dictionaries.several import DictionaryLike, opened
from polysem.induction.views import Views
from polysem.io.authorship import Authorship
from polysem.io.output import SUFFIXES, write_table
from polysem.io.places import check_place
from polysem.io.tables import NumberedRow, Row, Table
from polysem.model.model import Model
from polysem.text.languages import ENGLISH
from polysem.workbench.following import Follower
from polysem.workbench.state import Named, State
from polysem.workbench.store import Saved, WorkspaceDatabase, conflict

NEW_SENSE = "+"  # as the sense to move uses to
MOST_EXAMPLES = 10  # of a sense, in an exported dictionary


class Desk:
    """Every edit is saved at once. With `version` it raises if that is no longer the latest."""

    def __init__(self, word: str, store: WorkspaceDatabase, model: Model, source: Path) -> None:
        self.word, self._store, self._model, self._source = word, store, model, source
        self._stored, arrays = store.uses(word)
        self._vectors = arrays["vectors"]
        self.uses = [Use(*values) for values in self._stored["uses"]]
        self._rows = [NumberedRow(number, row) for number, row in self._stored["rows"]]
        self._table = Table(source, self._stored["columns"], iter([]))
        self._follower = Follower(arrays.get("features", self._vectors), model.classifier)
        self._forms = {
            c: model.morphology(c or ENGLISH) for c in {use.language for use in self.uses}
        }
        self._neighbours = Neighbours(self.uses, self._forms, word)
        self.notes: list[str] = list(self._stored["notes"])

    def move(self, uses: Sequence[int], sense: str | None, version: int | None = None) -> None:
        """To a sense's id, "none", or "+" for a new one. None gives them back to the model."""

        def edit(state: State) -> State:
            state = state.added() if sense == NEW_SENSE else state
            return state.moved(uses, state.senses[-1].id if sense == NEW_SENSE else sense)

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
            rows = np.flatnonzero(np.array(self._labels(state)) == state.sense(sense).id)
            cut = Tree(self._vectors[rows].astype(np.float32)).cut(2, refine=True)
            halves = [rows[cut == number].tolist() for number in (1, 2)]
            halves.sort(key=lambda half: (-len(state.held.keys() & half), -len(half)))
            if not set(halves[1]) - state.held.keys():
                raise PolysemError("this sense has no two kinds of uses that you have not set")
            return state.split(sense, *halves)

        self._edit("split", edit, version)

    def load(self, dictionary: DictionaryLike, version: int | None = None) -> None:
        """Its senses replace those that the user has not touched. One that shares its id with a
        sense's name is that sense.
        """

        def edit(state: State) -> State:
            loaded = opened(dictionary)
            if not (entry := entry_of(loaded, self.word, next(iter(self._forms.values())))):
                raise PolysemError(f"{loaded.name} has no entry for {self.word}")
            kept = state.touched({sense.id: sense.definition for sense in entry})
            held = {
                use: kept[name].id if name in kept else name for use, name in state.held.items()
            }
            listed = {sense.id for sense in entry}
            mine = (s for s in kept.values() if s.definition and s.id not in listed)
            entry += tuple(Sense(self.word, sense.id, sense.definition) for sense in mine)
            found = matched(self.word, Views(self._model, self.uses), held, entry)
            senses = {
                n: Named(id=n, definition=found.definitions.get(n, "")) for n in found.order()
            }
            senses |= {s.id: s for s in kept.values() if s.definition or s.id not in senses}
            senses.pop(NO_SENSE, None)
            return State.of(senses.values(), list(map(str, found.senses)), held)

        self._edit("dictionary", edit, version)

    def undo(self, version: int | None = None) -> None:
        latest = self._latest(version)
        if latest.earlier is None:
            raise PolysemError("there is nothing to undo")
        earlier = self._store.state(self.word, latest.earlier)
        self._store.append(self.word, earlier._replace(version=latest.version + 1))

    def _edit(self, action: str, edit: Callable[[State], State], version: int | None) -> None:
        latest = self._latest(version)
        if (state := edit(latest.state)) != latest.state:
            self._store.append(self.word, Saved(latest.version + 1, latest.version, action, state))

    def _latest(self, version: int | None = None) -> Saved:
        latest = self._store.state(self.word)
        if version not in (None, latest.version):
            raise conflict(self.word)
        return latest

    @property
    def version(self) -> int:
        return self._latest().version

    def labels(self) -> list[str]:
        """The id of each use's sense."""
        return self._labels(self._latest().state)

    def _labels(self, state: State) -> list[str]:
        return self._follower.follow(state).labels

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
    def hits(self) -> list[dict[str, Any]]:
        """What the concordance shows of each use, whatever its sense."""
        profiles, points = (
            self._profiles(self._latest().state),
            portrait.plane(self._vectors.astype(np.float32)),
        )
        return [
            page.hit_of(profiles, n, row, self._table) | {"point": point, "attention": shades}
            for n, (row, point, shades) in enumerate(
                zip(self._rows, points.round(3).tolist(), self._stored["attention"], strict=True)
            )
        ]

    def view(self, by: str | None = None, groups: Groups = None) -> dict[str, Any]:
        """All that changes with an edit, as plain values."""
        version, earlier, action, state = self._latest()
        profiles, grouping = self._profiles(state), self._grouping(by, groups)
        cards, known = (
            page.sense_cards(profiles, self._rows, self._table),
            {s.id: s for s in state.senses},
        )
        for card in cards:
            sense = known.get(card["id"], Named(id=NO_SENSE))
            card |= {"label": sense.label, "own_name": sense.name, "definition": sense.definition}
        return {
            "word": self.word,
            "version": version,
            "undo": action if earlier else None,
            "size": len(self.uses),
            "senses": cards,
            "labels": profiles.found.senses,
            "held": sorted(state.held),
            "certainty": self._follower.follow(state).certainty.round(4).tolist(),
            "groups": [grouping.group(row) or "" for row in self._rows] if grouping else None,
            "group_names": grouping.names if grouping else [],
            "shares": page.shares_of(profiles, self._rows, grouping) if grouping else None,
        }

    def _profiles(self, state: State, is_named: bool = False) -> Profiles:
        names = {sense.id: sense.label if is_named else sense.id for sense in state.senses}
        labels: list[int | str] = [names.get(label, label) for label in self._labels(state)]
        definitions = {names[s.id]: s.definition for s in state.senses if s.definition}
        found = Sorted(
            self.word, self.uses, labels, self._vectors, self._forms, definitions=definitions
        )
        entry = tuple(Sense(self.word, name) for name in names.values())
        return Profiles(replace(found, entry=entry), self._neighbours)

    def _grouping(self, by: str | None, groups: Groups) -> Grouping | None:
        # A sample's counts say nothing of how frequent a sense is.
        texts = [
            (labels, size * self._stored["is_whole"]) for labels, size in self._stored["texts"]
        ]
        return Grouping(self._table, by, self._rows, texts, groups) if by else None

    def write(self, path: str | Path) -> None:
        """The table, as `induce` and `inventory` read it. `set_by` is user or model."""
        check_place(Path(path), SUFFIXES, [self._source])
        state = self._latest().state
        profiles, authorship = self._profiles(state, True), Authorship(self._table, self._rows)
        column = authorship.label
        rows: list[Row] = [
            row
            | {
                "word": row.get("word", self.word),
                column: sense,
                "sense_name": profiles.names[str(sense)],
                **authorship.cells(row, sense, n in state.held),
            }
            for n, (row, sense) in enumerate(zip(self._rows, profiles.found.senses, strict=True))
        ]
        added = [*["word"] * (not self._table.column("word")), column, "sense_name"]
        columns = list(dict.fromkeys([*self._table.columns, *added, *authorship.columns]))
        cells = ({name: row.get(name) for name in columns} for row in rows)
        write_table(Path(path), columns, cells, origin=f"workbench {self._source} {self.word}")

    def write_dictionary(self, path: str | Path) -> None:
        """A table for `--dictionary`. The user's own uses are the examples, then typical ones."""
        check_place(Path(path), SUFFIXES, [self._source])
        state, rows = self._latest().state, []
        profiles = self._profiles(state)
        for sense, typical in zip(state.senses, profiles.examples, strict=False):
            mine = [use for use, name in state.held.items() if name == sense.id]
            texts = ("".join(page.sentence(self.uses[n])) for n in [*mine, *typical])
            entry = {"word": self.word, "sense": sense.label, "definition": sense.definition}
            rows += [
                entry | {"example": x} for x in [*dict.fromkeys(texts)][:MOST_EXAMPLES] or [""]
            ]
        write_table(Path(path), ["word", "sense", "definition", "example"], rows)

    def inventory(self) -> Inventory:
        labels = self._profiles(self._latest().state, is_named=True).found.senses
        pairs = zip(labels, self.uses, strict=True)
        return Inventory({self.word: [Example(str(s), use.text, use.start) for s, use in pairs]})

    def report(self, path: str | Path, by: str | None = None, groups: Groups = None) -> None:
        check_place(Path(path), page.SUFFIXES, [self._source])
        profiles = self._profiles(self._latest().state, is_named=True)
        word = page.describe(profiles, self._rows, self._table, self._grouping(by, groups))
        word |= {"has_entry": False, "has_attention": any(self._stored["attention"])}
        word["hits"] = [
            h | {"attention": a}
            for h, a in zip(word["hits"], self._stored["attention"], strict=True)
        ]
        page.write_report(Path(path), [word], self._source.name, self._stored["model"])
