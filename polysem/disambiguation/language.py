"""A dictionary of one language is a strong hint that the text is in that language."""

from polysem.dictionaries.dictionary import Dictionary
from polysem.text.languages import FAVOURED

DICTIONARY_LANGUAGE = 1e-4  # as in `FAVOURED`


def favoured_by(*dictionaries: Dictionary | None) -> dict[str, float]:
    """The languages for `detect` to favour: the dictionaries', and then the usual ones."""
    languages = (dictionary.language for dictionary in dictionaries if dictionary is not None)
    known = dict.fromkeys(filter(None, languages), DICTIONARY_LANGUAGE)
    return known | {code: share for code, share in FAVOURED.items() if code not in known}
