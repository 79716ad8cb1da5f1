"""Where an audit's uses come from: texts to search, or a table of contexts."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

from polysem.change import accounting, sample
from polysem.change.sample import Samples
from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.corpus.context_table import ContextTable, word_of
from polysem.corpus.corpus import Corpus
from polysem.corpus.hits import Finder, extent
from polysem.corpus.index import FormIndex
from polysem.corpus.sorting import entry_of
from polysem.dictionaries.dictionary import Dictionary
from polysem.io.tables import Table
from polysem.model.model import Model
from polysem.text.languages import name_of, serves

FUNCTION_WORD = "a function word"


class SearchedTexts:
    """Those of a corpus that are in the dictionary's language."""

    def __init__(self, corpus: Corpus, dictionary: Dictionary, model: Model) -> None:
        self.table = Table(corpus.path, [*corpus.columns(), "line"], iter([]))
        self.by, self.account = sample.OneGroup(self.table), Account()
        self._dictionary, self._model, self._finder = dictionary, model, Finder(dictionary)
        self.unjudged: dict[str, str] = {}  # why, by the word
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
        if asked:
            return asked
        listed = self._dictionary.words()
        closed = [w for w in listed if all(v.forms.is_function_word(w) for v in self._vocabularies)]
        self.unjudged = dict.fromkeys(closed, FUNCTION_WORD)
        return list(dict.fromkeys([*listed, *self._missing(missing)]))

    def _missing(self, most: int) -> Iterator[str]:
        known = [v.forms for v in self._vocabularies if v.forms.is_spaced or v.forms.inflects]
        texts = [text for text in self._texts if text.vocabulary.forms in known]
        if most and len(texts) < len(self._texts):
            self.account.remarks.append("no missing entry is sought in texts without spaces")
        words = sample.content_words(texts, self.by, self.by.names, most) if most else []
        return islice((word for word in words if not self._is_listed(word)), most)

    def _is_listed(self, lemma: str) -> bool:
        """Also under another of its forms, as a plural may be."""
        return any(
            entry_of(self._dictionary, lemma, vocabulary.forms)
            or any(
                vocabulary.forms.lemma(form) == lemma and self._dictionary.senses(form)
                for form in map(self._spellings[vocabulary].__getitem__, vocabulary.of(lemma))
            )
            for vocabulary in self._vocabularies
        )

    @cached_property
    def _spellings(self) -> dict[FormIndex, list[str]]:
        return {vocabulary: vocabulary.spellings() for vocabulary in self._vocabularies}

    def present(self, words: Sequence[str]) -> list[str]:
        """Those that are worth a search."""

        def has(vocabulary: FormIndex, word: str) -> bool:
            forms = vocabulary.forms
            parted = forms.parted(word)
            parts = forms.parts(word)
            return (
                bool(parts and all(map(vocabulary.of, parts)))
                or bool(parted and vocabulary.of(parted[1]))
                or any(map(vocabulary.of, self._finder.more_forms(word, forms)))
            )

        words_left = progress(
            "look up", [w for w in words if w not in self.unjudged], unit="word", leave=False
        )
        return [word for word in words_left if any(has(v, word) for v in self._vocabularies)]

    def draw(self, words: list[str], size: int, seed: int, with_names: Container[str]) -> Samples:
        found = sample.from_texts(
            self._model, self._finder, self._texts, self.by, words, size, seed, with_names
        )
        return {word: self._without_function_words(some) for word, some in found.items()}

    def _without_function_words(self, found: sample.Sample) -> sample.Sample:
        """A form that mostly is one would look like a new sense of a word that shares it."""

        def is_closed(use: Use) -> bool:
            forms = self._model.morphology(use.language, is_quiet=True)
            return forms.is_function_word(use.form) and not forms.is_function_word(use.lemma)

        if closed := [hit for hit in found.drawn if is_closed(hit.use)]:
            kept = [hit for hit in found.drawn if not is_closed(hit.use)]
            share = len(kept) / len(found.drawn)
            found.found = Counter({group: round(n * share) for group, n in found.found.items()})
            found.refused += [(hit, "forms of function words") for hit in closed]
            found.drawn = kept
        return found

    def count(self, samples: Samples, unscored: Mapping[str, str]) -> None:
        self.account.add(accounting.of_texts(self.by, samples, unscored))


class ListedContexts:
    """A table's rows. Its words are those to audit."""

    def __init__(self, contexts: ContextTable) -> None:
        self._contexts, self.table = contexts, contexts.table
        self.by, self.account = sample.OneGroup(self.table), Account()
        self.unjudged: dict[str, str] = {}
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
