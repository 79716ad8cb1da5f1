"""All that a user has decided about one word, and the edits that change it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from textwrap import shorten
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from polysem.core.errors import PolysemError
from polysem.corpus.labels import plain
from polysem.dictionaries.sense import NO_SENSE

MOST_SENSES = 200
UNSORTED = -1  # the cluster of a use that came after the state was saved
TITLE_LENGTH = 40  # characters
_KEY = re.compile(r"%\d|\d{5}|\w[.:_-][nvars][.:_-]?\d|\w:\w")  # as wordnets' ids are


class Origin(NamedTuple):
    """A dictionary's sense, as it was loaded."""

    dictionary: str
    id: str
    definition: str


class Named(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    name: str = ""  # the user's own
    definition: str = ""
    # A dictionary gives these.
    pos: str | None = None
    examples: tuple[tuple[str, int | None], ...] = ()  # each with its word's position, if known
    origins: tuple[Origin, ...] = ()

    @property
    def label(self) -> str:
        """What a table calls it."""
        return self.name or self.id

    @property
    def title(self) -> str:
        """What a page calls it."""
        if self.name:
            return self.name
        if number := re.fullmatch(r"(new)?(\d{1,4})", self.id):
            return f"{'New sense' if number[1] else 'Sense'} {number[2]}"
        is_key = self.definition and _KEY.search(self.id)
        return shorten(self.definition, TITLE_LENGTH, placeholder="…") if is_key else self.id


class State(BaseModel):
    """Each use has a cluster, and each cluster a sense. `held` has the senses that the user set,
    and `signers` the names that people gave for them under `set_by`.

    A use goes by its passage's number, which no change of the texts alters.
    """

    model_config = ConfigDict(frozen=True)

    senses: list[Named]
    clusters: list[int]
    owners: list[str]
    held: dict[int, str]
    signers: dict[int, str] = {}

    @classmethod
    def of(cls, senses: Iterable[Named], labels: Sequence[str], held: Mapping[int, str]) -> Self:
        """A use that is of no sense joins the first, as far as the others are concerned."""
        listed = list(senses) or [Named(id="1")]
        owners = [sense.id for sense in listed]
        clusters = [owners.index(label) if label in owners else 0 for label in labels]
        return cls(senses=listed, clusters=clusters, owners=owners, held=dict(held))

    def sense(self, name: str) -> Named:
        for sense in self.senses:
            if sense.id == name:
                return sense
        raise PolysemError(f"there is no sense {name!r}")

    def added(self, name: str = "", definition: str = "") -> Self:
        """The new sense is the last."""
        if len(self.senses) >= MOST_SENSES:
            raise PolysemError(f"a word may have {MOST_SENSES} senses")
        taken = {text for sense in self.senses for text in (sense.id, sense.label)}
        new = Named(id=next(str(n) for n in count(1) if str(n) not in taken))
        return self._with(senses=[*self.senses, new]).described(new.id, name, definition)

    def described(self, sense: str, name: str | None, definition: str | None) -> Self:
        old = self.sense(sense)
        name = old.name if name is None else " ".join(name.split())
        others = {plain(other.label) for other in self.senses if other is not old}
        if plain(name or old.id) in others | {NO_SENSE}:
            raise PolysemError(
                f"the name {name or old.id!r} is taken: merge the senses, or choose another"
            )
        text = old.definition if definition is None else " ".join(definition.split())
        new = old.model_copy(update={"name": name, "definition": text})
        return self._with(senses=[new if other is old else other for other in self.senses])

    def moved(self, uses: Sequence[int], sense: str | None) -> Self:
        """To a sense or to `NO_SENSE`. With None they are the model's to decide again."""
        signers = _without(self.signers, uses)
        if sense is None:
            return self._with(held=_without(self.held, uses), signers=signers)
        name = sense if sense == NO_SENSE else self.sense(sense).id
        return self._with(held=self.held | dict.fromkeys(uses, name), signers=signers)

    def merged(self, sense: str, into: str) -> Self:
        """The definitions are joined, so that none is lost."""
        gone, kept = self.sense(sense), self.sense(into)
        if gone is kept:
            raise PolysemError("a sense cannot be merged with itself")
        loaded = {"examples": kept.examples + gone.examples, "origins": kept.origins + gone.origins}
        both = kept.model_copy(update=loaded | {"pos": kept.pos or gone.pos})
        state = self._with(
            senses=[both if other is kept else other for other in self.senses if other is not gone],
            owners=[into if owner == sense else owner for owner in self.owners],
            held={use: into if label == sense else label for use, label in self.held.items()},
        )
        definition = "; ".join(filter(None, dict.fromkeys([kept.definition, gone.definition])))
        return state.described(into, kept.name or gone.name, definition)

    def split(self, sense: str, staying: Sequence[int], leaving: Sequence[int]) -> Self:
        """The `leaving` uses form a new sense, except those that the user set."""
        state = self.added()
        new = dict.fromkeys(leaving, state.senses[-1].id)
        return state.clustered(dict.fromkeys(staying, self.sense(sense).id) | new)

    def clustered(self, senses: Mapping[int, str]) -> Self:
        """With these senses as the model's first guesses for these uses."""
        numbers = {s: n for n, s in enumerate(dict.fromkeys(senses.values()), len(self.owners))}
        clusters = self.clusters + [UNSORTED] * (max(senses, default=-1) + 1 - len(self.clusters))
        for use, sense in senses.items():
            clusters[use] = numbers[sense]
        return self._with(clusters=clusters, owners=[*self.owners, *numbers])

    def labelled(self, labels: Mapping[int, str], signers: Mapping[int, str]) -> Self:
        """With the labels of a table. One that names no sense makes a new one."""
        state, ids = self, {NO_SENSE: NO_SENSE}
        for label in dict.fromkeys(labels.values()):
            known = {plain(s.id): s.id for s in state.senses}
            known |= {plain(s.label): s.id for s in state.senses} | {NO_SENSE: NO_SENSE}
            if plain(label) in known:
                ids[label] = known[plain(label)]
            else:
                state = state.added(label)
                ids[label] = state.senses[-1].id
        held = state.held | {use: ids[label] for use, label in labels.items()}
        signed = _without(state.signers, labels) | dict(signers)
        return state.model_copy(update={"held": held, "signers": signed})

    def of_uses(self, uses: Sequence[int]) -> Self:
        """For these uses alone, each numbered by its place among them."""
        clusters = [self.clusters[use] if use < len(self.clusters) else UNSORTED for use in uses]
        held = {place: self.held[use] for place, use in enumerate(uses) if use in self.held}
        order = {use: number for number, use in enumerate(self.held)}
        by_age = sorted(held.items(), key=lambda pair: order[uses[pair[0]]])
        return self._with(clusters=clusters, held=dict(by_age), signers={})

    def titles(self) -> dict[str, str]:
        """What a person reads for each sense's id. No two are the same."""
        titles = {NO_SENSE: "No sense"}
        for sense in self.senses:
            names = chain([sense.title], (f"{sense.title} ({n})" for n in count(2)))
            titles[sense.id] = next(name for name in names if name not in titles.values())
        return titles

    def readable_ids(self) -> dict[str, str]:
        """The `titles` for a report, which puts "Sense" before a number itself."""
        titles = self.titles()
        return {s.id: s.label if s.label.isdecimal() else titles[s.id] for s in self.senses}

    def _with(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


def _without(values: Mapping[int, str], uses: Iterable[int]) -> dict[int, str]:
    dropped = set(uses)
    return {use: value for use, value in values.items() if use not in dropped}
