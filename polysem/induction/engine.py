"""A model at work on a word's contexts. `Inducer` is its public face."""

import re
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from polysem.errors import PolysemError, PolysemWarning
from polysem.induction.clustering import Labels, Rule, Tree, check_size, nearest_centre
from polysem.induction.english import METHOD, English
from polysem.induction.language import Language, Represented
from polysem.induction.russian import Russian
from polysem.models import Model
from polysem.text.russian_lemmas import is_russian
from polysem.use import Use

SMALLEST_MEAN_SIZE = 3  # contexts a sense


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
        warnings.warn(message, PolysemWarning, stacklevel=3)
        return self.russian

    @staticmethod
    def induce(
        language: Language, uses: Sequence[Use], clusters: int | None, method: str | None
    ) -> tuple[Labels, Represented]:
        """A context without the word shapes no sense, and joins the nearest one."""
        if clusters is not None and clusters < 1:
            raise PolysemError(f"the number of clusters must be at least 1, not {clusters}")
        check_size(uses[0].lemma, len(uses))
        found, has_word = language.represent(uses, method), np.array([bool(u.form) for u in uses])
        shaping = has_word if has_word.any() else ~has_word
        own, rule = found.vectors if shaping.all() else found.vectors[shaping], found.rule
        if clusters:
            rule = Rule("clusters", clusters, rule.refine)
        elif found.gated is not None and language.thresholds.is_one_sense(found.gated[shaping]):
            rule = Rule("clusters", 1)
        # The rules favour tiny clusters when there are few contexts.
        counts = [n for n in found.counts if n <= len(own) / SMALLEST_MEAN_SIZE] or [2]
        labels = Tree(own).labels(rule, counts)
        senses = nearest_centre(found.vectors, own, labels)
        senses[shaping] = labels
        return senses, found
