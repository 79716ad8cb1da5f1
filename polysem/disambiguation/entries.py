"""Which of a dictionary's senses compete for a tagged word, or why none does."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from polysem.core.use import Use
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.lookup import Entry, Lookup
from polysem.dictionaries.sense import CLOSED, NO_SENSE, Sense
from polysem.disambiguation.phrases import Exclusion
from polysem.model.lemma_choice import LemmaChooser
from polysem.model.tagger import Tag

# Dictionaries and treebanks differ on participles, and on adjectives that serve as adverbs.
NEIGHBOURS = {"a": "rv", "r": "a", "v": "a"}
# A user's entry may define a name or a function word without saying so. If one of these suits the
# use about as well as its senses, it does not.
AS_NAME = "a person: Mr, Mrs or Ms"
AS_FUNCTION_WORD = "a grammatical function word, such as an auxiliary verb, pronoun or conjunction"


class Choice(NamedTuple):
    """`weights` are those of each sense's lemma and part of speech. With a `rival` definition, the
    entry stands only if one of its senses beats that, and otherwise `exclusion` does.
    """

    entry: Entry = ()
    weights: tuple[float, ...] = ()
    exclusion: Exclusion | None = None
    rival: str | None = None


class EntryChooser:
    def __init__(self, dictionary: Dictionary, chooser: LemmaChooser) -> None:
        self.lookup, self.chooser = Lookup(dictionary, chooser.forms), chooser
        self._name, self._is_wordnet = dictionary.name, dictionary.is_wordnet
        self._usable = lru_cache(maxsize=50_000)(_usable)  # so that equal entries are one object

    def function_word(self, kind: str = "a function word") -> Choice:
        reason = f"{kind}, which {self._name} does not cover"
        return Choice(exclusion=Exclusion("function_word", reason))

    def given(self, use: Use, entry: Entry) -> Choice:
        """An entry that the user's own lemma or tag has picked."""
        if entry:
            reason = f"{self._name} has no definition or example for this word"
            return Choice(self._usable(entry), (), Exclusion("no_definition", reason))
        if use.pos == CLOSED:
            return self.function_word()
        return self._missing(
            "this word", bool(use.pos and self.lookup.of_word(use.lemma or use.form))
        )

    def choose(self, use: Use, chances: Mapping[str, float], tag: Tag | None) -> Choice:
        """`use.pos`, if it is given, overrules the tag."""
        groups = [
            (chance * self._fit(pos, None if use.pos else tag), senses)
            for lemma, chance in chances.items()
            for pos, senses in self.lookup.by_pos(lemma).items()
            if not use.pos or pos in (None, use.pos)
        ]
        limits = self.chooser.thresholds
        if use.pos or not tag:
            if self._is_wordnet and not use.pos and self.chooser.forms.is_function_word(use.form):
                return self.function_word()
            return self._likeliest(use, groups) if groups else self.given(use, ())
        if not groups and not self._is_wordnet:  # as in a sentence that is not tagged
            return self.given(use, ())
        if tag.classes[-1] > limits.function_word:
            kind = "an auxiliary" if tag.auxiliary > tag.classes[-1] / 2 else "a function word"
            excluded = self.function_word(kind)
            return self._contested(use, groups, CLOSED, excluded, AS_FUNCTION_WORD)
        if tag.name > limits.name and not use.form[:1].islower():
            return self.name(use, groups)
        if not any(weight >= limits.listed for weight, _ in groups):
            lemma = max(chances, key=lambda x: chances[x], default="this word")
            return self._missing(lemma, bool(self.lookup.by_pos(lemma)))
        return self._likeliest(use, groups)

    def name(self, use: Use, groups: list[tuple[float, Entry]]) -> Choice:
        """A wordnet's few names are often not a text's, so they must be asked for."""
        proper = [(weight, tuple(filter(self._is_proper, senses))) for weight, senses in groups]
        proper = [(weight, senses) for weight, senses in proper if senses]
        if proper and (use.lemma or not self._is_wordnet):
            return self._likeliest(use, proper if self._is_wordnet else groups)
        reason = f"a name, or a part of one, which {self._name} does not cover"
        return self._contested(
            use, groups, "n", Choice(exclusion=Exclusion("name", reason)), AS_NAME
        )

    def _is_proper(self, sense: Sense) -> bool:
        """Where all nouns have a capital, only a synset's English words can tell."""
        if self.chooser.forms.capitalises_nouns:
            return bool(sense.gloss and sense.id == sense.synset and sense.gloss[0][0].isupper())
        return sense.word[:1].isupper()

    def _contested(
        self, use: Use, groups: list[tuple[float, Entry]], pos: str, excluded: Choice, rival: str
    ) -> Choice:
        fitting = [group for group in groups if group[1][0].pos in (None, pos)]
        if self._is_wordnet or not fitting:
            return excluded
        choice = self._likeliest(use, fitting)
        is_declared = any(sense.pos == CLOSED for sense in choice.entry)
        return choice if is_declared else choice._replace(exclusion=excluded.exclusion, rival=rival)

    def _fit(self, pos: str | None, tag: Tag | None) -> float:
        if not (pos and tag):
            return 1
        if pos == CLOSED:
            return tag.classes[-1]
        return tag.chance(pos) + self.chooser.thresholds.rival * tag.chance(NEIGHBOURS.get(pos, ""))

    def _likeliest(self, use: Use, groups: list[tuple[float, Entry]]) -> Choice:
        """The senses choose among the lemmas and parts of speech that the tagger leaves."""
        least = self.chooser.thresholds.rival * max(weight for weight, _ in groups)
        weights: dict[Sense, float] = {}
        for weight, senses in sorted(groups, key=lambda group: -group[0]):
            weights |= {s: weight + 1e-30 for s in senses if weight >= least and s not in weights}
        choice = self.given(use, tuple(weights))
        return choice._replace(weights=tuple(weights[sense] for sense in choice.entry))

    def _missing(self, word: str, has_other_pos: bool) -> Choice:
        if has_other_pos:
            reason = f"{self._name} has {word} as another part of speech"
            return Choice(exclusion=Exclusion("no_sense_for_pos", reason))
        return Choice(
            exclusion=Exclusion("not_in_dictionary", f"{self._name} has no entry for {word}")
        )


def _usable(entry: Entry) -> Entry:
    senses = tuple(sense for sense in entry if not sense.is_empty)
    return senses if any(sense.id != NO_SENSE for sense in senses) else ()
