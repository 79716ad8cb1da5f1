"""Languages with rules of their own for capitals, or for what stands inside a word."""

from polysem.text.folding import folded
from polysem.text.morphologies.lemmatised import Lemmatised
from polysem.text.morphology import word_pattern


class Catalan(Lemmatised):
    pattern = word_pattern(r"[\p{L}\p{M}\p{N}]+(?:(?<=[lL])·[lL][\p{L}\p{M}]*)*")


class Turkish(Lemmatised):
    """I is the capital of ı, and İ that of i."""

    pattern = word_pattern(r"[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?")  # a name with its endings
    _SMALL = str.maketrans("Iİ", "ıi")

    def fold(self, word: str) -> str:
        return folded(word.translate(self._SMALL))

    def spellings(self, form: str) -> list[str]:
        return super().spellings(self.fold(form))

    def headwords(self, lemma: str) -> list[str]:
        capital = folded(lemma[:1].replace("ı", "I") + lemma[1:])
        return list(dict.fromkeys([lemma, capital, folded(lemma.replace("ı", "I"))]))

    def _read_named(self, word: str) -> frozenset[str]:
        """A word may come lower-cased by another language's rules, and a verb as its stem."""
        others = ["ı" + word[1:]] * (word[0] == "i") + [word.replace("i", "ı")]
        others += [word + ending for ending in ("mak", "mek")]
        known = [] if self.is_lemma(word) else map(self.fold, filter(self.is_lemma, others))
        return super()._read_named(word).union(known)


class Luxembourgish(Lemmatised):
    capitalises_nouns = True
