"""A model at work on a word's contexts. `Inducer` is its public face."""

import re
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.use import Use
from polysem.induction.clustering import Clustering, Labels, Rule, check_size
from polysem.induction.english import METHOD, English
from polysem.induction.language import Language, Represented
from polysem.induction.russian import Russian
from polysem.senses.models import Model
from polysem.text.russian_lemmas import is_russian


class Engine:
    def __init__(self, model: str | Path = "default") -> None:
        self.model = Model.find(model)
        self.russian = Russian(self.model)

    @cached_property
    def english(self) -> English:
        return English(self.model)

    def language(self, word: str, method: str | None = None) -> Language:
        if is_russian(word):
            return self.russian
        has_english = self.model.path(English.settings_file).is_file()
        if has_english and method in (None, METHOD) and re.search("[a-z]", word, re.IGNORECASE):
            return self.english
        message = f"{word!r} is not a Russian word, but the method and its vectors are Russian"
        warnings.warn(message, PolysemWarning, stacklevel=4)
        return self.russian

    def locate(
        self,
        word: str,
        texts: Sequence[str],
        hints: Sequence[int | None],
        method: str | None = None,
    ) -> tuple[Language, list[Use]]:
        """The word's language, and its use in each text."""
        language = self.language(word, method)
        return language, [language.locate(t, word, n) for t, n in zip(texts, hints, strict=True)]

    @staticmethod
    def induce(
        language: Language, uses: Sequence[Use], clusters: int | None, method: str | None
    ) -> tuple[Labels, Represented]:
        if clusters is not None and clusters < 1:
            raise PolysemError(f"the number of clusters must be at least 1, not {clusters}")
        check_size(uses[0].lemma, len(uses))
        found = language.represent(uses, method)
        has_word, rule, gated = [bool(use.form) for use in uses], found.rule, found.gated
        word = Clustering(found.vectors, has_word, found.counts, found.ward)
        if clusters:
            rule = Rule("clusters", clusters, rule.refine)
        elif gated is not None and language.thresholds.is_one_sense(gated[word.shaping]):
            rule = Rule("clusters", 1)
        return word.senses(rule), found
