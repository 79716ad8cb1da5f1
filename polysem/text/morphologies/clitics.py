"""Languages that write articles, prepositions and pronouns onto the word."""

from collections.abc import Iterable
from itertools import product

from polysem.text.folding import OPTIONAL, PERSIAN_LETTERS
from polysem.text.morphologies.lemmatised import Lemmatised

SHORTEST_BASE = 2  # letters


def _joined(*slots: str) -> frozenset[str]:
    """Every string of at most one clitic from each slot."""
    return frozenset(map("".join, product(*(["", *slot.split()] for slot in slots))))


class WithClitics(Lemmatised):
    proclitics: frozenset[str]
    enclitics: frozenset[str]
    # What a base's last letter was before an enclitic changed it
    restored: tuple[tuple[str, str], ...] = ()

    def bases(self, form: str) -> Iterable[str]:
        word = OPTIONAL.sub("", form)
        starts = [n for n in range(len(word)) if word[:n] in self.proclitics]
        ends = [n for n in range(len(word), 0, -1) if word[n:] in self.enclitics]
        for start, end in product(starts, ends):
            if SHORTEST_BASE <= end - start < len(word):
                yield (base := word[start:end])
                if end < len(word):
                    yield from (base[:-1] + old for new, old in self.restored if base[-1] == new)


class Arabic(WithClitics):
    proclitics = _joined("و ف", "ب ك ل س ال بال كال لل")
    enclitics = _joined("ا ي ات", "ي ني ك كم كن كما نا ه ها هم هن هما") | {"ان", "ين", "ون"}
    restored = (("ت", "ة"), ("ا", "ى"), ("ئ", "ء"), ("ؤ", "ء"))


class Hebrew(WithClitics):
    proclitics = _joined("ו", "ש כש", "ב כ ל מ ה מה")
    enclitics = _joined("י ות ותי", "י ך ו ה נו כם כן ם ן הם הן") | {"ים"}
    restored = (*zip("תכמנפצ", "הךםןףץ", strict=True),)


class Persian(WithClitics):
    proclitics = _joined("ن", "می")
    enclitics = _joined("ها های ان", "ی ای م ت ش مان تان شان")

    def spellings(self, form: str) -> list[str]:
        """The table keeps the zero-width non-joiner."""
        return [form.translate(PERSIAN_LETTERS), self.fold(form)]

    def bases(self, form: str) -> Iterable[str]:
        return super().bases(form.translate(PERSIAN_LETTERS))
