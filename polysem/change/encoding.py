"""The order in which a sample's uses are encoded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from polysem.core.use import Use
from polysem.model.model import Model
from polysem.text.languages import ENGLISH
from polysem.text.window import SENTENCE, window


def encoding_order(
    model: Model, uses: Iterable[Use], is_table: bool
) -> Iterator[tuple[list[Use], int]]:
    """Each language's distinct uses, with the side of their windows.

    The words of one sentence share its pass, and like lengths share a batch. The same sample gives
    the same batches, so a command that keeps them in the cache resumes.
    """
    languages = defaultdict(list)
    for use in dict.fromkeys(uses):
        languages[use.language or ENGLISH].append(use)
    for code, same_language in languages.items():
        side = (model.window(code) if is_table else None) or SENTENCE
        texts = {use: window(use, side).text for use in same_language}
        same_language.sort(key=lambda use: (len(texts[use]), texts[use], use.start, use.lemma))
        yield same_language, side
