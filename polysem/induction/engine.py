"""A model at work on a word's contexts. `Inducer` is its public face."""

import re
import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.use import Use
from polysem.induction.clustering import Clustering, Labels, Rule, check_size
from polysem.induction.english import METHOD, English
from polysem.induction.guided import guided_senses
from polysem.induction.language import Language, Represented
from polysem.induction.russian import Russian
from polysem.senses.models import Model
from polysem.text.russian_lemmas import is_russian, shared_lemma


class Engine:
    def __init__(self, model: str | Path = "default") -> None:
        self.model = Model.find(model)
        self.russian = Russian(self.model)

    @cached_property
    def english(self) -> English:
        return English(self.model)

    def language(self, word: str, method: str | None = None) -> Language:
        if method is not None and method not in (methods := [*self.russian.methods, METHOD]):
            listed = ", ".join(dict.fromkeys(methods))
            raise PolysemError(f"there is no method {method!r}; there are {listed}")
        if is_russian(word):
            return self.russian
        has_english = self.model.path(English.settings_file).is_file()
        if has_english and method in (None, METHOD) and re.search("[a-z]", word, re.IGNORECASE):
            return self.english
        message = f"{word!r} is not a Russian word, but the method and its vectors are Russian"
        warnings.warn(message, PolysemWarning, stacklevel=4)
        return self.russian

    def shared_lemma(self, hits: Sequence[str]) -> str:
        """The word of a concordance, from its hits."""
        is_english = not is_russian(" ".join(hits[:100]))
        return self.english.lemmatizer.shared_lemma(hits) if is_english else shared_lemma(hits)

    def locate(
        self,
        word: str,
        texts: Sequence[str],
        hints: Sequence[int | None],
        method: str | None = None,
    ) -> tuple[Language, list[Use]]:
        """The word's language, and its use in each text."""
        language = self.language(word, method)
        if other := language.other_language(" ".join(text[:400] for text in texts[:20])):
            message = (
                f"the contexts of {word!r} look like {other!r}, but are read as "
                f"{type(language).__name__}: forms will be missed, and the senses are unreliable"
            )
            warnings.warn(message, PolysemWarning, stacklevel=3)
        return language, [language.locate(t, word, n) for t, n in zip(texts, hints, strict=True)]

    @staticmethod
    def induce(
        language: Language,
        uses: Sequence[Use],
        clusters: int | None,
        method: str | None,
        held: Mapping[int, int] | None = None,
    ) -> tuple[Labels, Represented]:
        """`held` gives some uses their senses, counted from 1. Further senses follow those."""
        check_size(uses[0].lemma, len(uses))
        found = language.represent(uses, method)
        has_word, rule, gated = [bool(use.form) for use in uses], found.rule, found.gated
        word = Clustering(found.vectors, has_word, found.counts, found.ward)
        if clusters:
            rule = Rule("clusters", clusters, rule.refine)
        elif gated is not None and language.thresholds.is_one_sense(gated[word.shaping]):
            rule = Rule("clusters", 1)
        if held:
            return guided_senses(word, rule, held, clusters, found.ward.refinements), found
        return word.senses(rule), found
