"""Sorting one word's uses into senses: by clustering, or by a dictionary and then what is left."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.corpus import labels
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.inventory import Example, with_examples
from polysem.dictionaries.lookup import Entry, Lookup
from polysem.dictionaries.sense import NO_SENSE
from polysem.dictionaries.wordnets import counted_sense
from polysem.induction.represented import Represented
from polysem.induction.senses import induce
from polysem.model.match import Match
from polysem.model.model import Model
from polysem.text.folding import folded
from polysem.text.languages import ENGLISH
from polysem.text.morphology import Morphology

NEW = "new"  # starts the id of a candidate for a sense that the dictionary lacks


@dataclass
class Sorted:
    """One word's uses with their senses. `entry` has a dictionary's, and `matches` their scores."""

    word: str
    uses: list[Use]
    senses: list[int | str]
    vectors: Vectors
    forms: dict[str | None, Morphology]  # by the uses' languages
    represented: Represented | None = None
    is_doubtful: bool = False
    entry: Entry = ()
    matches: list[Match] = field(default_factory=list)
    definitions: dict[str, str] = field(default_factory=dict)  # by sense; of a cluster, the nearest

    def order(self) -> list[str]:
        """A dictionary's senses, numbered ones, the others by size, and "no sense" last."""
        sizes = Counter(str(s) for s, use in zip(self.senses, self.uses, strict=True) if use.form)
        listed = [sense.id for sense in self.entry if sense.id != NO_SENSE]
        others = (name for name in sizes if name not in listed)
        return listed + sorted(
            others,
            key=lambda s: (
                s == NO_SENSE,
                not s.isdecimal(),
                int(s) if s.isdecimal() else -sizes[s],
                s,
            ),
        )

    def is_new(self, sense: str) -> bool:
        return bool(self.entry) and sense not in [NO_SENSE, *(defined.id for defined in self.entry)]


def entry_of(dictionary: Dictionary, word: str, forms: Morphology) -> Entry:
    """With ids that differ, though two parts of speech number theirs alike."""
    lookup = Lookup(dictionary, forms)
    listed = dictionary.senses(word, None, forms.code) or lookup.of_word(word)
    senses = [sense for sense in listed if not sense.is_empty]
    ids, seen, entry = Counter(sense.id for sense in senses), Counter[str](), []
    for sense in senses:
        name = sense.id if ids[sense.id] == 1 else f"{sense.pos or sense.word} {sense.id}"
        seen[name] += 1
        entry.append(replace(sense, id=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return tuple(entry)


def clustered(
    model: Model,
    word: str,
    uses: list[Use],
    held: Mapping[int, str],
    clusters: int | None = None,
    method: str | None = None,
    entry: Entry = (),
    vectors: Vectors | None = None,
) -> Sorted:
    """An `entry`, or for English that of WordNet, gives each cluster its nearest definition."""
    order = {name: n for n, name in enumerate(labels.sense_names(held), 1)}
    guides = {place: order[name] for place, name in held.items() if name in order}
    senses, how, is_doubtful = induce(model, uses, clusters, method, guides, vectors)
    named = labels.named(senses.tolist(), held)
    found = Sorted(word, uses, named, how.vectors, _forms(model, uses), how, is_doubtful)
    if listed := entry or _wordnet_entry(model, word, uses):
        # A mere name is not worth a second pass over uses whose vectors are at hand.
        topics = None if entry or vectors is None else model.scorer.reader.no_topics(len(uses))
        matches = model.scorer.match(uses, [listed] * len(uses), True, None, vectors, topics)
        chances = np.array([match.chances for match in matches])
        for name in {sense for sense in named if isinstance(sense, int)}:
            nearest = listed[chances[[sense == name for sense in named]].mean(0).argmax()]
            found.definitions[str(name)] = nearest.definition or nearest.id
    return found


def matched(
    model: Model,
    word: str,
    uses: list[Use],
    held: Mapping[int, str],
    entry: Entry,
    seeks_new: bool = True,
    vectors: Vectors | None = None,
) -> Sorted:
    """Held labels serve as further examples. With `seeks_new`, what fits no sense is clustered."""
    typed = (Example(name, uses[n].text, uses[n].start) for n, name in held.items() if uses[n].form)
    entry = tuple(with_examples(word, entry, typed))
    vectors = model.vectors(uses, is_kept=True) if vectors is None else vectors
    matches = model.scorer.match(uses, [entry] * len(uses), True, vectors=vectors, together=True)
    senses: list[int | str] = [
        entry[match.best].id if match.fits and use.form else NO_SENSE
        for use, match in zip(uses, matches, strict=True)
    ]
    left = [n for n, use in enumerate(uses) if senses[n] == NO_SENSE and use.form and n not in held]
    if seeks_new and left:
        rest = [uses[n] for n in left]
        clusters = induce(model, rest, vectors=vectors[left]).senses.tolist()
        free = (name for n in count(1) if (name := f"{NEW}{n}") not in [s.id for s in entry])
        names = {cluster: next(free) for cluster, _ in Counter(clusters).most_common()}
        for place, cluster in zip(left, clusters, strict=True):
            senses[place] = names[cluster]
    definitions = {sense.id: sense.definition for sense in entry if sense.definition}
    return Sorted(
        word, uses, senses, vectors, _forms(model, uses), None, False, entry, matches, definitions
    )


def sorted_by_vectors(
    model: Model, word: str, uses: list[Use], vectors: Vectors, entry: Entry
) -> Sorted:
    """From sense vectors that are at hand, so that their encoder reads no use again."""
    if entry:
        return matched(model, word, uses, {}, entry, vectors=vectors)
    return clustered(model, word, uses, {}, vectors=vectors)


def _forms(model: Model, uses: Sequence[Use]) -> dict[str | None, Morphology]:
    return {code: model.morphology(code or ENGLISH) for code in {use.language for use in uses}}


def _wordnet_entry(model: Model, word: str, uses: Sequence[Use]) -> Entry:
    """English has it at hand, with its vectors."""
    if not model.scores_any_dictionary or any(use.language != ENGLISH for use in uses):
        return ()
    senses = (sense for pos in "nvar" for sense in model.wordnet.senses(folded(word), pos))
    entry = tuple(counted_sense(model.wordnet, word, sense) for sense in senses)
    is_stored = model.definitions.table.rows([sense.definition_use() for sense in entry])[1]
    return entry if is_stored.all() else ()
