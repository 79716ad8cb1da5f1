"""A dictionary's entry, joined with the senses that the user has worked on."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from polysem.corpus.labels import plain
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE, Sense
from polysem.workbench.state import Named, Origin, State


class Joined(NamedTuple):
    senses: dict[str, Named]  # by id
    of_state: dict[str, str]  # the id that each kept sense of the state has now
    of_entry: dict[str, str]  # and each of the entry


def listed(sense: Sense, dictionary: str) -> Named:
    positions = sense.positions or (None,) * len(sense.examples)
    return Named(
        id=sense.id,
        definition=sense.definition or "",
        pos=sense.pos,
        examples=tuple(zip(sense.examples, positions, strict=False)),
        origins=(Origin(dictionary, sense.id, sense.definition or ""),),
    )


def as_sense(word: str, sense: Named) -> Sense:
    texts = tuple(text for text, _ in sense.examples)
    positions = tuple(position for _, position in sense.examples)
    return Sense(word, sense.id, sense.definition or None, texts, sense.pos, positions=positions)


def joined(
    state: State, entry: Entry, dictionary: str, confirmed: Mapping[str, Set[str]]
) -> Joined:
    """The entry's senses replace those that the user has not touched.

    `confirmed` has the sentences that the user set to each sense, which an export has as examples.
    """
    used = {*state.held.values()}
    touched = [sense for sense in state.senses if sense.id in used or _is_edited(sense)]
    found = Joined({}, {}, {})
    for new in (listed(sense, dictionary) for sense in entry if sense.id != NO_SENSE):
        likeness = {old: _likeness(old, new, confirmed.get(old.id, set())) for old in touched}
        if not any(likeness.values()):
            found.senses[new.id], found.of_entry[new.id] = new, new.id
            continue
        old = max(likeness, key=likeness.__getitem__)
        name = found.of_entry[new.id] = found.of_state.setdefault(old.id, new.id)
        sense = _updated(found.senses.get(name, old), new, confirmed.get(old.id, set()))
        found.senses[name] = sense.model_copy(update={"id": name})
    for old in (sense for sense in touched if sense.id not in found.of_state):
        name = old.label
        while plain(name) in {plain(x) for s in found.senses.values() for x in (s.id, s.label)}:
            name = f"my {name}"  # a bare number means nothing to a dictionary, so it gives way
        found.of_state[old.id] = name
        found.senses[name] = old.model_copy(update={"id": name, "name": name * bool(old.name)})
    return found


def _is_edited(sense: Named) -> bool:
    loaded = [origin.definition for origin in sense.origins] or [""]
    return bool(sense.name) or [sense.definition] != loaded


def _likeness(old: Named, new: Named, confirmed: Set[str]) -> int:
    """0 for another sense."""
    [origin] = new.origins
    is_namesake = plain(old.label) == plain(new.id)
    examples = {text for text, _ in new.examples}
    signs = [
        origin in old.origins,
        is_namesake and bool(old.name or not old.id.isdecimal()),
        bool(new.definition) and new.definition == old.definition,
        any(origin[:2] == earlier[:2] for earlier in old.origins),
        is_namesake and bool(examples & {*confirmed, *(text for text, _ in old.examples)}),
    ]
    return max((len(signs) - n for n, sign in enumerate(signs) if sign), default=0)


def _updated(old: Named, new: Named, confirmed: Set[str]) -> Named:
    """The user's definition stays, unless the dictionary is an export in which it was edited."""
    loaded = {origin.definition for origin in old.origins}
    is_export = any(text in confirmed for text, _ in new.examples)
    is_replaced = new.definition not in {"", *loaded} and (is_export or old.definition in loaded)
    others = (origin for origin in old.origins if origin[:2] != new.origins[0][:2])
    examples = dict(old.examples + new.examples)
    return old.model_copy(
        update={
            "definition": new.definition if is_replaced else old.definition or new.definition,
            "pos": new.pos or old.pos,
            "examples": tuple(pair for pair in examples.items() if pair[0] not in confirmed),
            "origins": (*others, *new.origins),
        }
    )
