"""Where the groups' uses come from: texts to search, or a table of contexts."""

from collections.abc import Callable, Mapping, Sequence

from polysem.change import accounting, sample
from polysem.change.sample import Samples
from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.corpus.context_table import ContextTable, word_of
from polysem.corpus.corpus import Corpus
from polysem.corpus.groups import BLANK, Grouping
from polysem.corpus.hits import Finder, extent
from polysem.io.tables import Table
from polysem.model.model import Model

MOST_GROUPS = 50


class GroupedTexts:
    """Without `words`, they are the `top` commonest content words."""

    def __init__(
        self,
        corpus: Corpus,
        grouping: Callable[..., Grouping],
        words: list[str],
        top: int,
        model: Model,
        finder: Finder,
    ) -> None:
        self._corpus, self._model, self._finder = corpus, model, finder
        self._sizes = [(text.labels, len(text.numbers)) for text in corpus.texts]
        self.table = Table(corpus.path, [*corpus.columns(), "line"], iter([]))
        self.by = grouping(self.table, rows=[], texts=self._sizes)
        self.groups = _compared(self.by)
        self.words = words or sample.frequent_words(corpus.texts, self.by, self.groups, top)

    def name(self, word: str) -> str:
        return word

    def most_drawn(self, size: int) -> int:
        return size * len(self.groups)

    def draw(self, words: Sequence[str], size: int, seed: int) -> Samples:
        texts = self._corpus.texts
        return sample.from_texts(self._model, self._finder, texts, self.by, words, size, seed)

    def account(self, samples: Samples, unscored: Mapping[str, str]) -> Account:
        account = Account()
        account.remarks.append(extent(self._sizes))
        account.add(self._corpus.account)
        account.add(accounting.of_texts(self.by, samples, unscored))
        return account


class GroupedContexts:
    """Without `words`, they are the table's."""

    def __init__(
        self, contexts: ContextTable, grouping: Callable[..., Grouping], words: list[str]
    ) -> None:
        self._contexts, self.table = contexts, contexts.table
        self.by = grouping(self.table, rows=contexts.rows)
        self.groups = _compared(self.by)
        self.words = [word_of({"word": word}, "word") for word in words] or list(contexts.groups)

    def name(self, word: str) -> str:
        """The table's own, such as DWUG's attack_nn."""
        if word not in self._contexts.groups:
            return word
        row = self._contexts.rows_of(word)[0]
        return str(row.get(self.table.column("word") or "") or word).strip()

    def most_drawn(self, size: int) -> int:
        return min(size * len(self.groups), max(map(len, self._contexts.groups.values())))

    def draw(self, words: Sequence[str], size: int, seed: int) -> Samples:
        return sample.from_table(self._contexts, self.by, words, size, seed)

    def account(self, samples: Samples, unscored: Mapping[str, str]) -> Account:
        return accounting.of_table(self._contexts, self.by, samples, unscored)


def _compared(by: Grouping) -> list[str]:
    groups = [name for name in by.names if name != BLANK]
    if len(groups) < 2:
        causes = "; ".join([", ".join(groups) or "none", *map(str, by.account.omissions)])
        raise PolysemError(f"--by {by.name} must make two groups or more, and makes: {causes}")
    if len(groups) > MOST_GROUPS:
        raise PolysemError(
            f"--by {by.name} makes {len(groups):,} groups, over the limit of "
            f"{MOST_GROUPS}: name some with --groups, or give it the years at which to cut"
        )
    return groups
