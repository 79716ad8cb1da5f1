"""From the words of a text to WordNet's entries: inflection and multi-word entries."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from polysem.dictionaries.wordnet import POS_FILES, WordNet
from polysem.text.english import spelling, word_spans
from polysem.text.function_words import ALWAYS, SOMETIMES
from polysem.text.typography import Cleaned, Span

Readings = dict[str, list[str]]  # lemmas by part of speech

LONGEST_ENTRY = 6
ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
    "v": "s: ies:y ied:y ses:s xes:x zes:z ches:ch shes:sh oes:o ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e ier:y iest:y",
    "r": "",
}
SYMBOLS = {"%": "percent", "n't": "not"}
BOUND = ("per", "co", "non", "anti", "pre", "semi")  # written apart from the rest of one word, too
_DOUBLING = re.compile(r"[^aeiou]*(?:qu)?[aeiou][^aeiouwxy]")
_UNDERSCORE = re.compile("_")
_GAP = re.compile(r"[-‐‑]|\.?\s+")


def _key(entry: str) -> str:
    """An entry's words, as `word_spans` parts them. WordNet writes some compounds with a hyphen
    and others with a space, and so do people; the same goes for the period of St. Louis.
    """
    key = entry.replace("-", "_")
    key = re.sub(r"(?<![^_])([^._]+)\._", r"\1_", key) if "." in key else key
    return re.sub(r"(?<=\w)(?='[sd](_|$))", "_", key).replace("'_", "_") if "'" in key else key


class Lemmatizer:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, self.count = wordnet, wordnet.count
        self._irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for pos in POS_FILES:
            for form, lemmas in wordnet.irregular_forms(pos).items():
                self._irregular[_key(form), pos] += map(_key, lemmas)
        self._rules = {pos: [r.split(":") for r in rules.split()] for pos, rules in ENDINGS.items()}
        self._endings = {
            pos: tuple(rule[0] for rule in rules) for pos, rules in self._rules.items()
        }
        self._punctuated: dict[str, list[str]] = defaultdict(list)
        for lemma in wordnet.punctuated_lemmas():
            self._punctuated[_key(lemma)].append(lemma)
        keys = {*self._punctuated, *(form for form, _ in self._irregular)}
        self._starts = {key[: gap.end()] for key in keys for gap in _UNDERSCORE.finditer(key)}
        self.readings = lru_cache(maxsize=50_000)(self._readings)
        self._all_bases = lru_cache(maxsize=50_000)(self._read_all_bases)

    def _read_all_bases(self, word: str) -> set[str]:
        return {base for pos in POS_FILES for base in self.bases(word, pos)}

    def _may_go_on(self, words: Sequence[str]) -> bool:
        """Whether some longer entry starts with these words. Few runs of a text's words do."""
        first, *rest = (SYMBOLS.get(word, word) for word in words)
        starts = ("_".join([base, *rest, ""]) for base in self._all_bases(first))
        return any(start in self._starts or self._wordnet.has_start(start) for start in starts)

    def _lemmas(self, key: str, pos: str) -> list[str]:
        """In the order of WordNet's index."""
        if key not in self._punctuated:
            return [key] if self._wordnet.has(key, pos) and key == _key(key) else []
        spellings = {*self._punctuated[key]} | ({key} if key == _key(key) else set())
        return sorted((x for x in spellings if self._wordnet.has(x, pos)), key=lambda x: f"{x}%")

    def bases(self, word: str, pos: str) -> list[str]:
        if pos == "n" and word.endswith("ful") and not word.endswith("fulful"):  # spoonsful
            return [f"{base}ful" for base in self.bases(word.removesuffix("ful"), pos)]
        if pos == "r" and (word, pos) not in self._irregular:  # faster, like the adjective
            return [word, *(base for base in self.bases(word, "a") if self._lemmas(base, "a"))]
        if not word.endswith(self._endings[pos]):
            return [word, *self._irregular.get((word, pos), [])]
        regular = [
            word.removesuffix(ending) + base
            for ending, base in self._rules[pos]
            if word.endswith(ending) and len(word) > len(ending) + 1 and not word.endswith("ss")
        ]
        # Stared is of stare, since star would double its last letter.
        spelt = [x for x in regular if not (_DOUBLING.fullmatch(x) and self._has_e(x, word, pos))]
        return [word, *(self._irregular.get((word, pos)) or spelt)]

    def _has_e(self, stem: str, word: str, pos: str) -> bool:
        return word[len(stem) :] in ("ed", "ing", "er", "est") and self._wordnet.has(
            f"{stem}e", pos
        )

    def _readings(self, *words: str) -> Readings:
        """The entries that these words, in WordNet's spelling, can be a form of."""
        words = tuple(SYMBOLS.get(word, word) for word in words)
        readings = {}
        for pos in POS_FILES:
            names = ["_".join([base, *words[1:]]) for base in self.bases(words[0], pos)]
            if len(words) > 1:
                names += ["_".join([*words[:-1], base]) for base in self.bases(words[-1], pos)]
            names += self._irregular.get(("_".join(words), pos), [])
            lemmas = [lemma for name in dict.fromkeys(names) for lemma in self._lemmas(name, pos)]
            if lemmas:
                readings[pos] = list(dict.fromkeys(lemmas))
        return readings

    def is_word(self, typed: str) -> bool:
        word = spelling(typed)
        return word in ALWAYS or word in SOMETIMES or bool(self.readings(word))

    def words(self, text: str, spans: Sequence[Span]) -> list[str]:
        """In WordNet's spelling: walkin' has its g, and an abbreviation has WordNet's periods."""
        words = [spelling(text[start:end]) for start, end in spans]
        for n, (word, (start, end)) in enumerate(zip(words, spans, strict=True)):
            is_cut = word.endswith("in") and text.startswith(("'", "’"), end)
            is_quoted = text.endswith(("'", "‘"), 0, start) or not self.readings(f"{word}g")
            words[n] += "g" if is_cut and not is_quoted and len(word) > 3 else ""
            if "." in text[start : end + 1] and not self.is_word(word):
                others = (
                    other for other in (f"{word}.", word.replace(".", "")) if other[:1].isalpha()
                )
                words[n] = next(filter(self.readings, others), words[n])
        return words

    def phrases(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int, Readings]]:
        """Each word, and each longer run `spans[first:last]` that may be an entry."""
        words = self.words(text, spans)
        for first in range(len(words)):
            yield first, first + 1, self.readings(words[first])
            for last in range(first + 1, min(first + LONGEST_ENTRY, len(words))):
                gap = text[spans[last - 1][1] : spans[last][0]].lstrip("'’")
                if not _GAP.fullmatch(gap) and (gap or words[last] not in ("'s", "'d")):
                    break
                run, goes_on = words[first : last + 1], self._may_go_on(words[first:last])
                # WordNet closes up some words that people hyphenate: re-election, new-found.
                closed = len(run) == 2 and (bool(gap.strip()) or run[0] in BOUND)
                readings = self.readings(*run) if goes_on else {}
                if readings := readings or (self.readings("".join(run)) if closed else {}):
                    yield first, last + 1, readings
                if not goes_on:
                    break

    def occurrences(self, word: str, text: str) -> Iterator[tuple[int, int, Span, Readings]]:
        """Where the word stands as typed, or as a form of the lemma that was typed."""
        wanted, spans = self.words(word, word_spans(word)), word_spans(text)
        words, name, size = self.words(text, spans), "_".join(wanted), len(wanted)
        for first in range(len(words) - size + 1 if size else 0):
            form = words[first : first + size]
            readings = self.readings(*form)
            if form != wanted:
                named = {p: [x for x in xs if _key(x) == name] for p, xs in readings.items()}
                readings = {pos: lemmas for pos, lemmas in named.items() if lemmas}
            if form == wanted or readings:
                yield first, first + size, (spans[first][0], spans[first + size - 1][1]), readings

    def spans(self, text: str, word: str) -> list[Span]:
        """The word's `occurrences`, through any typesetting, as spans of the text as typed."""
        clean = Cleaned(text, self.is_word)
        return [clean.as_typed(span) for _, _, span, _ in self.occurrences(word, clean.text)]

    def lemma_counts(self, form: str) -> Counter[str]:
        """One more than the tag count of each lemma that has this form."""
        counts: Counter[str] = Counter()
        words = self.words(form, word_spans(form))
        for pos, lemmas in self.readings(*words).items() if words else []:
            for lemma in lemmas:
                counts[_key(lemma).replace("_", " ")] += 1 + self._wordnet.count(lemma, pos)
        return counts

    def shared_lemma(self, hits: Iterable[str]) -> str:
        """The word that most of these are forms of; of several, the commonest in English."""
        votes: Counter[str] = Counter()
        tagged: Counter[str] = Counter()
        for form, times in Counter(hit.lower() for hit in hits).items():
            counts = self.lemma_counts(form) or Counter([form])
            votes.update(dict.fromkeys(counts, times))
            tagged |= counts
        return max(votes, key=lambda lemma: (votes[lemma], tagged[lemma]))
