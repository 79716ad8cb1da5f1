"""Sorting one word's uses into senses: by clustering, or by a dictionary and then what is left."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import count, islice

import numpy as np

from polysem.core.arguments import COARSE, Grain
from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.corpus import labels
from polysem.datasets.ari import rows_by_word
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.inventory import Example, with_examples
from polysem.dictionaries.lookup import Entry, Lookup
from polysem.dictionaries.sense import NO_SENSE
from polysem.dictionaries.wordnets import counted_sense
from polysem.induction.attestation import Attestation, attestations, unlisted
from polysem.induction.represented import Represented
from polysem.induction.senses import induce
from polysem.induction.views import Views
from polysem.model.match import Match
from polysem.model.model import Model
from polysem.text.folding import folded
from polysem.text.languages import ENGLISH
from polysem.text.morphology import Morphology

NEW = "new"  # starts the id of a candidate for a sense that the dictionary lacks
NAMING_USES = 20  # of a cluster, that are held against the definitions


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
    definitions: dict[str, str] = field(default_factory=dict)  # by sense, or by cluster
    finer: list[int] = field(default_factory=list)  # each use's cluster at the fine grain
    attestations: dict[str, Attestation] = field(default_factory=dict)  # of the entry's senses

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

    def candidates(self, sense: str, most: int) -> list[int]:
        """The uses that come nearest to a sense of the entry, whichever sense they got."""
        place = [listed.id for listed in self.entry].index(sense)
        rows = (n for n, use in enumerate(self.uses) if use.form)
        return nlargest(most, rows, key=lambda n: self.matches[n].chances[place])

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
    word: str,
    views: Views,
    held: Mapping[int, str],
    clusters: int | None = None,
    method: str | None = None,
    entry: Entry = (),
    grain: Grain = COARSE,
) -> Sorted:
    """An `entry`, or for English that of WordNet, may give a cluster its definition."""
    model, uses = views.model, list(views.uses)
    order = {name: n for n, name in enumerate(labels.sense_names(held), 1)}
    guides = {place: order[name] for place, name in held.items() if name in order}
    senses, how, is_doubtful, finer = induce(views, clusters, method, guides, grain)
    named = labels.named(senses.tolist(), held)
    found = Sorted(word, uses, named, how.vectors, _forms(model, uses), how, is_doubtful)
    found.finer = [] if finer is None else finer.tolist()
    if listed := entry or _wordnet_entry(model, word, uses):
        found.definitions = _definitions(views, named, listed)
    return found


def _definitions(views: Views, senses: Sequence[int | str], entry: Entry) -> dict[str, str]:
    """A numbered cluster gets the one that fits it, unless that is another cluster's best too."""
    members = rows_by_word(str(sense) for sense in senses)
    some = {name: rows[:: len(rows) // NAMING_USES + 1] for name, rows in members.items()}
    sample = views.only([row for rows in some.values() for row in rows])
    uses = sample.uses
    matches = iter(views.model.scorer.match(uses, [entry] * len(uses), read=sample.rows))
    means = {}
    for name, rows in some.items():
        scored = list(islice(matches, len(rows)))
        chances = np.mean([np.multiply(m.chances, m.fits) for m in scored], 0).tolist()
        means[name] = scored[0]._replace(chances=chances)
    claims = Counter(mean.groups[mean.best] for mean in means.values())
    return {
        name: entry[mean.best].definition or entry[mean.best].id
        for name, mean in means.items()
        if name.isdecimal() and claims[mean.groups[mean.best]] == 1
        if mean.coarse_chances()[mean.best] >= views.model.attestation.naming
    }


def matched(
    word: str,
    views: Views,
    held: Mapping[int, str],
    entry: Entry,
    seeks_new: bool = True,
    grain: Grain = COARSE,
) -> Sorted:
    """Held labels serve as further examples. With `seeks_new`, what fits no sense is clustered."""
    model, uses = views.model, list(views.uses)
    typed = (Example(name, uses[n].text, uses[n].start) for n, name in held.items() if uses[n].form)
    entry = tuple(with_examples(word, entry, typed))
    matches = model.scorer.match(uses, [entry] * len(uses), read=views.rows, together=True)
    found = Sorted(word, uses, [NO_SENSE] * len(uses), views.head, _forms(model, uses))
    found.entry, found.matches = entry, matches
    found.definitions = {sense.id: sense.definition for sense in entry if sense.definition}
    if not (present := [n for n, use in enumerate(uses) if use.form]):
        return found
    judged, spec = [matches[n] for n in present], model.attestation
    places = np.where(unlisted(judged, spec), -1, [match.best for match in judged])
    for row, place in zip(present, places.tolist(), strict=True):
        found.senses[row] = entry[place].id if place >= 0 else NO_SENSE
    verdicts = zip(entry, attestations(judged, places, spec), strict=True)
    found.attestations = {sense.id: x for sense, x in verdicts if sense.id != NO_SENSE}
    left = [n for n in present if found.senses[n] == NO_SENSE and n not in held]
    if seeks_new and left:
        clusters = induce(views.only(left), grain=grain).senses.tolist()
        free = (name for n in count(1) if (name := f"{NEW}{n}") not in [s.id for s in entry])
        names = {cluster: next(free) for cluster, _ in Counter(clusters).most_common()}
        for row, cluster in zip(left, clusters, strict=True):
            found.senses[row] = names[cluster]
    return found


def sorted_freely(word: str, views: Views, entry: Entry, grain: Grain = COARSE) -> Sorted:
    """Where nobody has labelled a use."""
    if entry:
        return matched(word, views, {}, entry, grain=grain)
    return clustered(word, views, {}, grain=grain)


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
