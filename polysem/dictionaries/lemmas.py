"""From the words of a text to WordNet's entries: inflection and multi-word entries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from polysem.dictionaries.wordnet import POS_FILES, WordNet
from polysem.text.english import Span, spelling, word_spans

Readings = dict[str, list[str]]  # lemmas by part of speech

LONGEST_ENTRY = 6
ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "v": "s: ies:y ied:y es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e ier:y iest:y",
    "r": "",
}
SYMBOLS = {"%": "percent", "n't": "not"}


class Lemmatizer:
    def __init__(self, wordnet: WordNet) -> None:
        self._irregular = {pos: wordnet.irregular_forms(pos) for pos in POS_FILES}
        self._rules = {pos: [r.split(":") for r in rules.split()] for pos, rules in ENDINGS.items()}
        # WordNet writes some compounds with a hyphen and others with a space, and so do people.
        self._lemmas: dict[tuple[str, str], list[str]] = defaultdict(list)
        for lemma, pos in wordnet.entries:
            self._lemmas[lemma.replace("-", "_"), pos].append(lemma)
        self.readings = lru_cache(maxsize=50_000)(self._readings)

    def _bases(self, word: str, pos: str) -> list[str]:
        regular = [
            word.removesuffix(ending) + base
            for ending, base in self._rules[pos]
            if word.endswith(ending) and len(word) > len(ending) + 1 and not word.endswith("ss")
        ]
        return [word, *(self._irregular[pos].get(word) or regular)]

    def _readings(self, *words: str) -> Readings:
        """The entries that these words, in WordNet's spelling, can be a form of."""
        words = tuple(SYMBOLS.get(word, word) for word in words)
        readings = {}
        for pos in POS_FILES:
            names = ["_".join([base, *words[1:]]) for base in self._bases(words[0], pos)]
            names += ["_".join([*words[:-1], base]) for base in self._bases(words[-1], pos)]
            lemmas = [lemma for name in names for lemma in self._lemmas.get((name, pos), [])]
            if lemmas:
                readings[pos] = list(dict.fromkeys(lemmas))
        return readings

    def phrases(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int, Readings]]:
        """Each word, and each longer run `spans[first:last]` that may be an entry."""
        words = [spelling(text[start:end]) for start, end in spans]
        for first in range(len(words)):
            yield first, first + 1, self.readings(words[first])
            for last in range(first + 1, min(first + LONGEST_ENTRY, len(words))):
                gap = text[spans[last - 1][1] : spans[last][0]]
                if gap not in ("-", "‐", "‑", "_") and not gap.isspace():
                    break
                run = words[first : last + 1]
                # WordNet closes up some words that people hyphenate: re-election, new-found.
                closed = len(run) == 2 and not gap.isspace()
                if readings := self.readings(*run) or (closed and self.readings("".join(run))):
                    yield first, last + 1, readings

    def occurrences(self, word: str, text: str) -> Iterator[tuple[int, int, Span, Readings]]:
        """Where the word stands as typed, or as a form of the lemma that was typed."""
        wanted = [spelling(word[start:end]) for start, end in word_spans(word)]
        spans, name, size = word_spans(text), "_".join(wanted), len(wanted)
        words = [spelling(text[start:end]) for start, end in spans]
        for first in range(len(words) - size + 1 if size else 0):
            form = words[first : first + size]
            readings = self.readings(*form)
            if form != wanted:
                named = {
                    p: [x for x in xs if x.replace("-", "_") == name] for p, xs in readings.items()
                }
                readings = {pos: lemmas for pos, lemmas in named.items() if lemmas}
            if form == wanted or readings:
                yield first, first + size, (spans[first][0], spans[first + size - 1][1]), readings
