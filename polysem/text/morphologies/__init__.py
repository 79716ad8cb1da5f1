"""Which `Morphology` a language has. English has its own beside WordNet, in `dictionaries`."""

from functools import lru_cache

from polysem.text.morphologies import analysers, clitics, lemmatised, particles, slavic, spelling
from polysem.text.morphology import Morphology

CLASSES: dict[str, type[Morphology]] = {
    "ar": clitics.Arabic,
    "ca": spelling.Catalan,
    "de": particles.German,
    "fa": clitics.Persian,
    "he": clitics.Hebrew,
    "ja": analysers.Japanese,
    "ko": analysers.Korean,
    "lb": spelling.Luxembourgish,
    "nl": particles.Dutch,
    "ru": slavic.Russian,
    "th": analysers.Thai,
    "tr": spelling.Turkish,
    "uk": slavic.Ukrainian,
    "zh": analysers.Chinese,
    **dict.fromkeys(["bo", "dz", "km", "lo", "my"], analysers.Unsegmented),
}


@lru_cache(maxsize=16)
def morphology(code: str) -> Morphology:
    if code in CLASSES:
        return CLASSES[code](code)
    return lemmatised.Lemmatised(code) if lemmatised.has_lemmatiser(code) else Morphology(code)
