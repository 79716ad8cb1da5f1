"""Where an audit's uses come from: texts to search, or a table of contexts."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice

from polysem.change import accounting, sample
from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.core.progress import progress
from polysem.corpus.context_table import ContextTable, word_of
from polysem.corpus.corpus import Corpus
from polysem.corpus.hits import extent
from polysem.corpus.index import FormIndex
from polysem.corpus.sorting import entry_of
from polysem.dictionaries.dictionary import Dictionary
from polysem.io.tables import Table
from polysem.model.model import Model
from polysem.text.languages import name_of, serves

Samples = dict[str, sample.Sample]


class SearchedTexts:
    """Those of a corpus that are in the dictionary's language."""

    def __init__(self, corpus: Corpus, dictionary: Dictionary, model: Model) -> None:
        self.table = Table(corpus.path, [*corpus.columns(), "line"], iter([]))
        self.by, self.account = sample.OneGroup(self.table), Account()
        self._dictionary, self._model = dictionary, model
        self.account.add(corpus.account)
        self._texts, language = [], dictionary.language
        for text in corpus.texts:
            if serves(language, text.vocabulary.forms.code):
                self._texts.append(text)
            else:
                reason = "not in the dictionary's language"
                self.account.leave_out("text", reason, [text.labels["file"]])
        if language and not self._texts:
            raise PolysemError(
                f"{dictionary.name} is of {name_of(language)}, but no text of {corpus.path} seems "
                f"to be: if they are, give --language {language}"
            )
        self.account.remarks.append(extent([(x.labels, len(x.numbers)) for x in self._texts]))
        self._vocabularies = list(dict.fromkeys(text.vocabulary for text in self._texts))

    def words(self, asked: list[str], missing: int) -> list[str]:
        """The dictionary's, and so many frequent words that it lacks, unless some are asked."""
        return asked or [*dict.fromkeys([*self._dictionary.words(), *self._missing(missing)])]

    def _missing(self, most: int) -> Iterator[str]:
        known = [v.forms for v in self._vocabularies if v.forms.is_spaced or v.forms.inflects]
        texts = [text for text in self._texts if text.vocabulary.forms in known]
        if most and len(texts) < len(self._texts):
            self.account.remarks.append("no missing entry is sought in texts without spaces")
        words = sample.content_words(texts, self.by, self.by.names, most) if most else []
        lacking = (w for w in words if not any(entry_of(self._dictionary, w, f) for f in known))
        return islice(lacking, most)

    def present(self, words: Sequence[str]) -> list[str]:
        """Those that are worth a search."""

        def has(vocabulary: FormIndex, word: str) -> bool:
            forms = vocabulary.forms
            parted = forms.parted(word)
            parts = forms.parts(word)
            return bool(parts and all(map(vocabulary.of, parts))) or bool(
                parted and vocabulary.of(parted[1])
            )

        words_left = progress("look up", words, unit="word", leave=False)
        return [word for word in words_left if any(has(v, word) for v in self._vocabularies)]

    def draw(self, words: list[str], size: int, seed: int, with_names: Container[str]) -> Samples:
        return sample.from_texts(self._model, self._texts, self.by, words, size, seed, with_names)

    def count(self, samples: Samples, unscored: Mapping[str, str]) -> None:
        self.account.add(accounting.of_texts(self.by, samples, unscored))


class ListedContexts:
    """A table's rows. Its words are those to audit."""

    def __init__(self, contexts: ContextTable) -> None:
        self._contexts, self.table = contexts, contexts.table
        self.by, self.account = sample.OneGroup(self.table), Account()
        self._samples: Samples = {}
        self._unscored: dict[str, str] = {}

    def words(self, asked: list[str], missing: int) -> list[str]:
        named = (word_of({"word": word}, "word") for word in asked)
        return list(dict.fromkeys(named)) or list(self._contexts.groups)

    def present(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if word in self._contexts.groups]

    def draw(self, words: list[str], size: int, seed: int, with_names: Container[str]) -> Samples:
        return sample.from_table(self._contexts, self.by, words, size, seed)

    def count(self, samples: Samples, unscored: Mapping[str, str]) -> None:
        self._samples |= samples
        self._unscored |= unscored
        self.account = accounting.of_table(self._contexts, self.by, self._samples, self._unscored)
