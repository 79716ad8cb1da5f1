"""What a table of forms and lemmas implies by analogy, beyond the one lemma that it gives a form.

If most verbs in -ter have a form in -te, then porte may be of porter, though the table says porte.
"""

import json
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np
import regex

from polysem.core.cache import cached
from polysem.core.keys import content_key
from polysem.text.folding import folded
from polysem.text.morphology import NOMINAL, VERB

LONGEST_ENDING = 12  # of a rule, on either side
# Rules are counted on so many lemmas with the same last four letters, so that rare kinds all count.
MODELS = 12
FEWEST_MODELS, LEAST_SHARE = 2, 0.04  # of the lemmas that follow a rule
TAILS = 20
REVISION = 4  # of what `_learn` makes


class Verbs(NamedTuple):
    """Patterns for the end of a verb's lemma, and of a form that its paradigm has."""

    ending: str
    telltale: str
    participle: str = "(?!)"  # the end of a form that may be one


class Analogy(NamedTuple):
    lemma: str
    pos: str
    share: float  # of the lemmas with that ending and part of speech that have such a form


class Paradigms:
    """All its words are `folded`. `key` stands for the pairs of a form and its lemma."""

    def __init__(
        self, key: object, pairs: Callable[[], Iterable[tuple[str, str]]], verbs: Verbs | None
    ) -> None:
        def learn() -> dict[str, Any]:
            return {"json": np.frombuffer(json.dumps(_learn(pairs(), verbs)).encode(), np.uint8)}

        setting = content_key(key, verbs and verbs[:2], REVISION)
        stored = json.loads(cached("dictionaries", setting, learn)["json"].tobytes())
        self._lemmas = {pos: frozenset(text.split("\n")) for pos, text in stored["lemmas"].items()}
        self._rules: dict[str, list[tuple[str, str, float]]] = stored["rules"]  # by a form's ending
        self.lone = frozenset(stored["lone"].split("\n"))  # lemmas without any other form
        self.tails: list[str] = stored["tails"]  # the commonest last letters of verbs' forms
        self.accents: dict[str, str] = stored["accents"]  # the letters that each bare one may be
        self._endings: dict[str, list[str]] = defaultdict(list)  # of forms, by that of the lemma
        for ending, rules in self._rules.items():
            for replacement, _, _ in rules:
                self._endings[replacement].append(ending)

    def pos(self, lemma: str) -> str:
        """Empty for one that the table lacks."""
        return "".join(pos for pos, lemmas in self._lemmas.items() if lemma in lemmas)

    def analogies(self, form: str) -> Iterator[Analogy]:
        for stem, ending in _cuts(form):
            for replacement, pos, share in self._rules.get(ending, ()):
                yield Analogy(stem + replacement, pos, share)

    def forms(self, lemma: str) -> set[str]:
        """All that have this lemma among their `analogies`."""
        return {
            stem + new for stem, ending in _cuts(lemma) for new in self._endings.get(ending, ())
        }


def _cuts(word: str) -> list[tuple[str, str]]:
    return [(word[:n], word[n:]) for n in range(max(len(word) - LONGEST_ENDING, 0), len(word))]


def _learn(pairs: Iterable[tuple[str, str]], verbs: Verbs | None) -> dict[str, Any]:
    paradigms = defaultdict(list)
    for form, lemma in pairs:
        paradigms[lemma].append(form)
    ending = regex.compile(rf"\p{{^Lu}}*(?:{verbs.ending})") if verbs else None
    telltale = regex.compile(f"(?:{verbs.telltale}) ") if verbs else None
    lemmas: dict[str, set[str]] = defaultdict(set)
    models: dict[tuple[str, str], list[str]] = defaultdict(list)
    for lemma, forms in paradigms.items():
        is_verb = ending and ending.fullmatch(lemma) and len(forms) > 1
        is_verb = is_verb and telltale and telltale.search(" ".join([*forms, ""]))
        lemmas[pos := VERB if is_verb else NOMINAL if verbs else VERB + NOMINAL].add(folded(lemma))
        if len(forms) > 1:
            models[lemma[-4:], pos].append(lemma)
    followers, endings = Counter[tuple[str, str, str]](), Counter[tuple[str, str]]()
    for (_, pos), group in models.items():
        for lemma in sorted(group, key=lambda word: zlib.crc32(word.encode()))[:MODELS]:
            plain = folded(lemma)
            endings.update((ending, pos) for _, ending in _cuts(plain))
            followers.update((*rule, pos) for rule in _rules(plain, paradigms[lemma]))
    rules = defaultdict(list)
    for (old, new, pos), count in followers.items():
        if count >= FEWEST_MODELS and (share := count / endings[new, pos]) >= LEAST_SHARE:
            rules[old].append((new, pos, round(share, 3)))
    tails = Counter(old[-n:] for old, _, pos in followers if pos == VERB for n in (1, 2))
    texts = {pos: "\n".join(sorted(words)) for pos, words in sorted(lemmas.items())}
    inflected = {folded(lemma) for group in models.values() for lemma in group}
    lone = "\n".join(sorted(set().union(*lemmas.values()) - inflected))
    return {
        "lemmas": texts,
        "lone": lone,
        "tails": [tail for tail, _ in tails.most_common(TAILS)],
        "rules": rules,
        "accents": _accents("".join(texts.values())),
    }


def _rules(lemma: str, forms: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The endings of a form and of its lemma, from the last letter that they share."""
    for form in sorted({folded.__wrapped__(form) for form in forms} - {lemma}):
        shared = len(commonprefix([form, lemma]))  # noqa: RUF071
        if shared and max(len(form), len(lemma)) - shared < LONGEST_ENDING:
            yield form[shared - 1 :], lemma[shared - 1 :]


def _accents(text: str) -> dict[str, str]:
    """A letter that only a few foreign words have is left out."""
    accents: dict[str, str] = defaultdict(str)
    for letter, count in Counter(text).most_common():
        if count > len(text) / 20_000 and len(bare := unicodedata.normalize("NFD", letter)) > 1:
            accents[bare[0]] += letter
    return accents
