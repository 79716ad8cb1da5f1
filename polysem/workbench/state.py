"""All that a user has decided about one word, and the edits that change it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Self

from pydantic import BaseModel, ConfigDict

from polysem.core.errors import PolysemError
from polysem.corpus.labels import plain
from polysem.dictionaries.sense import NO_SENSE

MOST_SENSES = 200


class Named(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    name: str = ""  # the user's own
    definition: str = ""

    @property
    def label(self) -> str:
        """What a table calls it."""
        return self.name or self.id


class State(BaseModel):
    """Each use has a cluster, and each cluster a sense. `held` has the senses that the user set."""

    model_config = ConfigDict(frozen=True)

    senses: list[Named]
    clusters: list[int]
    owners: list[str]
    held: dict[int, str]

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
        new = Named(id=sense, name=name, definition=text)
        return self._with(senses=[new if other is old else other for other in self.senses])

    def moved(self, uses: Sequence[int], sense: str | None) -> Self:
        """To a sense or to `NO_SENSE`. With None they are the model's to decide again."""
        if not uses or not all(0 <= use < len(self.clusters) for use in uses):
            raise PolysemError(
                f"name some uses, by their numbers from 0 to {len(self.clusters) - 1}"
            )
        if sense is None:
            freed = set(uses)
            return self._with(held={n: label for n, label in self.held.items() if n not in freed})
        name = sense if sense == NO_SENSE else self.sense(sense).id
        return self._with(held=self.held | dict.fromkeys(uses, name))

    def merged(self, sense: str, into: str) -> Self:
        """The definitions are joined, so that none is lost."""
        gone, kept = self.sense(sense), self.sense(into)
        if gone is kept:
            raise PolysemError("a sense cannot be merged with itself")
        state = self._with(
            senses=[other for other in self.senses if other is not gone],
            owners=[into if owner == sense else owner for owner in self.owners],
            held={use: into if label == sense else label for use, label in self.held.items()},
        )
        definition = "; ".join(filter(None, dict.fromkeys([kept.definition, gone.definition])))
        return state.described(into, kept.name or gone.name, definition)

    def split(self, sense: str, staying: Sequence[int], leaving: Sequence[int]) -> Self:
        """The `leaving` uses form a new sense, except those that the user set."""
        state, clusters = self.added(), list(self.clusters)
        for number, uses in enumerate((staying, leaving), len(self.owners)):
            for use in uses:
                clusters[use] = number
        owners = [*self.owners, self.sense(sense).id, state.senses[-1].id]
        return state.model_copy(update={"clusters": clusters, "owners": owners})

    def touched(self, entry: Mapping[str, str | None]) -> dict[str, Named]:
        """The senses that the user has worked on, each as it stands beside a dictionary's ids and
        definitions. A bare number means nothing to a dictionary, so it gives way.
        """
        listed, used, kept = {name.casefold(): name for name in entry}, {*self.held.values()}, {}
        for sense in (s for s in self.senses if s.name or s.definition or s.id in used):
            name = listed.get(sense.label.casefold(), sense.label)
            is_other = (
                not sense.name and sense.id.isdecimal() and sense.definition != entry.get(name)
            )
            name = f"my {name}" if name in entry and is_other else name
            kept[sense.id] = Named(id=name, definition=sense.definition)
        return kept

    def _with(self, **changes: object) -> Self:
        return self.model_copy(update=changes)
