"""A collection of texts, held in memory for many searches."""

from collections import Counter
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.corpus.index import IndexedText
from polysem.corpus.texts import Texts
from polysem.dictionaries.several import DictionaryLike, opened
from polysem.io.limits import MOST_WORDS, Refusal
from polysem.model.sense_space import ModelLike, model_of
from polysem.text.languages import given_code


class Corpus:
    """A folder, a zip file or one text, read once. A `Study` of any word in it starts at once.

    `metadata` is a table with a row for each file. A `dictionary` helps to tell the texts'
    language. `words` is its size, and `account` says which files were read, and which left out.
    """

    def __init__(
        self,
        path: str | Path,
        metadata: str | Path | None = None,
        language: str | None = None,
        model: ModelLike = "default",
        dictionary: DictionaryLike | None = None,
    ) -> None:
        self.path = existing(path)
        listing = existing(metadata) if metadata else None
        listed = None if dictionary is None else opened(dictionary)
        self._read(Texts(self.path, listing, given_code(language), model_of(model), listed))

    def _read(self, reader: Texts) -> None:
        self.words, self.texts = 0, list[IndexedText]()
        for text in reader.read():
            self.texts.append(text)
            self.words += len(text.numbers)
            if self.words > MOST_WORDS:
                raise Refusal(f"{self.path} holds over {MOST_WORDS:,} words, which is the limit")
        self.account = reader.account

    def columns(self) -> list[str]:
        """What its texts can be grouped by."""
        return list(dict.fromkeys(name for text in self.texts for name in text.labels))

    def counts(self, words: list[str]) -> dict[str, int]:
        """How often a form occurs that may be the word's. A `Study` reads their contexts too."""
        counts = Counter(dict.fromkeys(words, 0))
        for text in self.texts:
            counts.update({word: len(spans) for word, spans in text.find(words).items()})
        return dict(counts)


def existing(path: object) -> Path:
    if not isinstance(path, str | Path):
        raise PolysemError(f"expected the path of a file or a folder, not {type(path).__name__}")
    if not (found := Path(path).expanduser()).exists():
        raise PolysemError(f"{path}: no such file or folder")
    return found
