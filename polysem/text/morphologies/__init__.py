"""Which `Morphology` a language has. English has its own beside WordNet, in `dictionaries`."""

from functools import lru_cache

from polysem.text.morphologies import analysers, clitics, lemmatised, slavic
from polysem.text.morphology import Morphology

CLASSES: dict[str, type[Morphology]] = {
    "ar": clitics.Arabic,
    "ca": lemmatised.Catalan,
    "de": lemmatised.German,
    "fa": clitics.Persian,
    "he": clitics.Hebrew,
    "ja": analysers.Japanese,
    "ko": analysers.Korean,
    "lb": lemmatised.Luxembourgish,
    "nl": lemmatised.Dutch,
    "ru": slavic.Russian,
    "th": analysers.Thai,
    "tr": lemmatised.Turkish,
    "uk": slavic.Ukrainian,
    "zh": analysers.Chinese,
    **dict.fromkeys(["bo", "dz", "km", "lo", "my"], analysers.Unsegmented),
}


@lru_cache(maxsize=16)
def morphology(code: str) -> Morphology:
    if code in CLASSES:
        return CLASSES[code](code)
    return lemmatised.Lemmatised(code) if lemmatised.has_lemmatiser(code) else Morphology(code)
