"""Words across a corpus or a table: their senses, the shares of those, and a report."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from polysem.core import arguments
from polysem.core.account import Account
from polysem.core.arguments import COARSE
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.corpus import dates, exports, page
from polysem.corpus.context_table import DOUBTFUL, listed
from polysem.corpus.corpus import Corpus, existing
from polysem.corpus.groups import Grouping, Groups
from polysem.corpus.hits import Hits, extent, find_hits
from polysem.corpus.inputs import LACKS_WORD, Source, contexts_of, rows_account, table_of, words_of
from polysem.corpus.profiles import Profiles, SenseProfile
from polysem.corpus.shares import Share
from polysem.corpus.sorting import clustered, entry_of, matched
from polysem.corpus.texts import Texts
from polysem.dictionaries.inventory import Inventory, identity
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.several import DictionaryLike, opened, paths_of
from polysem.induction.represented import check_method
from polysem.induction.views import Views
from polysem.io.concordance import ContextReader
from polysem.io.output import SUFFIXES, loss_in_rewriting, write_table
from polysem.io.places import check_place
from polysem.io.tables import NumberedRow, Row, aliases_of, cell
from polysem.model.hits import judge
from polysem.model.sense_space import Embedding, ModelLike, embed_uses, model_of
from polysem.report.figures import check_figures, file_stems, save_figure
from polysem.text.languages import given_code

MOST_SOUGHT = 100  # of a dictionary's words, where none is named


class Study:
    """The uses of a `word`, or of several, and after `induce` their senses.

    `source` is the path of a table, a concordance or texts; a `Corpus`; a pandas frame; or rows as
    dicts. Texts are searched for every form. `rows` and `columns` are the table of the uses.
    `date_order`, "day" or "month", says which comes first in 03/02/2020. `text_column` and
    `word_column` name a table's columns, where their names are not the usual ones.
    """

    def __init__(
        self,
        source: Source,
        word: str | Iterable[str] | None = None,
        *,
        dictionary: DictionaryLike | None = None,
        metadata: str | Path | None = None,
        language: str | None = None,
        model: ModelLike = "default",
        date_order: str | None = None,
        text_column: str | None = None,
        word_column: str | None = None,
    ) -> None:
        self._date_order = dates.check_order(date_order)
        code, words, self._model = given_code(language), words_of(word), model_of(model)
        table = table_of(source, metadata, aliases_of(text_column, word_column))
        self._files, self._labels = Account(), Account()  # of the texts, and of the last grouping
        self._unused: dict[int, str] = {}  # why, by the row's number
        self._dictionary = None if dictionary is None else opened(dictionary)
        self._inputs = [Path(x) for x in (source, metadata) if isinstance(x, str | Path)]
        self._inputs += paths_of(self._dictionary)
        names_word = table and (table.column("word") or ContextReader(table).has_hits)
        if self._dictionary is not None and not words and not names_word:
            is_small = len(self._dictionary) <= 50 * MOST_SOUGHT
            headwords = self._dictionary.words() if is_small else []
            words = headwords if len(headwords) <= MOST_SOUGHT else []
        self._hits = Hits(table, []) if table else self._search(source, words, metadata, code)
        self._table = contexts_of(self._hits.table, words, code, self._model, self._dictionary)
        self._found: dict[str, Profiles] = {}
        self.rows: list[Row] = list(self._table.rows)
        self.columns, self.words = list(self._hits.table.columns), list(self._table.groups)

    def _search(
        self, source: Source, words: list[str], metadata: str | Path | None, language: str | None
    ) -> Hits:
        path = source.path if isinstance(source, Corpus) else existing(source)
        if not words:
            raise PolysemError(f"{path} has texts to search: name the word with --word")
        # The user's own senses may be names.
        search = partial(
            find_hits,
            self._model,
            path,
            keeps_names=self._dictionary is not None,
            dictionary=self._dictionary,
        )
        if isinstance(source, Corpus):
            hits = search(source.texts, words, lambda: source.account)
            self._files = source.account
        else:
            listing = existing(metadata) if metadata else None
            texts = Texts(path, listing, language, self._model, self._dictionary)
            hits = search(texts.read(words), words, lambda: texts.account)
            self._files = texts.account
        return hits

    @property
    def account(self) -> Account:
        """What was read and what is left out so far, with the dates of the latest `by`."""
        account, rows = Account(), rows_account(self._table, self._unused)
        if self._hits.texts:  # the rows are the search's uses
            account.remarks.append(extent(self._hits.texts))
            rows = Account(omissions=[replace(x, kind="use") for x in rows.omissions])
        for part in (self._files, self._hits.account, rows, self._labels):
            account.add(part)
        if self._dictionary is not None:
            account.add(self._dictionary.account.of("dictionary"))
        return account

    def _leave_out(self, rows: Iterable[NumberedRow], reason: str) -> None:
        for row in rows:
            self._unused.setdefault(row.number, reason)

    @property
    def model(self) -> str:
        return self._model.name

    def induce(
        self,
        clusters: int | None = None,
        method: str | None = None,
        keep_labels: bool = False,
        new_senses: bool = True,
        grain: str = COARSE,
    ) -> Self:
        """Fill `predict_sense_id` in. Labels that a person set stay, and with `keep_labels` all.

        With a dictionary the uses go to its senses, and with `new_senses` those that fit none are
        clustered. If `clusters` or `method` is given, it only names the clusters. The `grain`
        "fine" tells related senses apart too.
        """
        clusters = arguments.whole_number(clusters, "the number of clusters", 1)
        grain = arguments.grain(grain)
        if self._found:
            raise PolysemError("this study has its senses: for others, make a new one")
        table, model = self._table, self._model
        typed = {word: table.held(word, clusters, keep_labels) for word in self.words}
        check_method(model, method)
        entries = {word: self._entry(word) for word in self.words}
        self._check_entries([word for word, entry in entries.items() if not entry])
        for word, entry in progress("induce", entries.items(), unit="word", leave=False):
            uses = table.uses(word)
            verdicts, views = judge(model, uses), Views(model, uses)
            if entry and not (clusters or method):
                found = matched(word, views, typed[word], entry, new_senses, grain)
            elif self._dictionary is None or new_senses:
                found = clustered(word, views, typed[word], clusters, method, entry, grain)
            else:
                self._leave_out(table.rows_of(word), "its word has no entry")
                continue
            how = found.represented and replace(
                found.represented, vectors=found.vectors[:0], judged=None
            )
            found = replace(found, vectors=found.vectors.astype(np.float16), represented=how)
            self._found[word] = Profiles(found)
            table.fill(word, self._found[word], typed[word], verdicts)
        table.finish()
        self.columns = table.columns
        if doubtful := [
            word for word, profiles in self._found.items() if profiles.found.is_doubtful
        ]:
            message = f"{DOUBTFUL}: these words may well have one sense: {listed(doubtful)}"
            warnings.warn(message, PolysemWarning, stacklevel=2)
        return self

    def _entry(self, word: str) -> Entry:
        if self._dictionary is None:
            return ()
        return entry_of(
            self._dictionary, word, self._model.morphology(self._table.language_of(word))
        )

    def _check_entries(self, lacking: list[str]) -> None:
        if self._dictionary is None or not lacking:
            return
        name = self._dictionary.name
        if len(lacking) == len(self.words):
            has = listed([sense.word for sense in islice(self._dictionary, 1)])
            raise PolysemError(
                f"{name} has words such as {has}, but the input has {listed(lacking)}"
            )
        warnings.warn(f"{name} has no entry for {listed(lacking)}", PolysemWarning, stacklevel=3)

    def senses(self) -> list[SenseProfile]:
        """Each word's, with those of the dictionary that got no use."""
        return [record for profiles in self._induced() for record in profiles.records()]

    def groups(self, by: str, groups: Groups = None) -> list[str]:
        """The groups of a column, of `folder` or of `file`, in their order.

        `groups` gives that order, or the years at which to cut.
        """
        return self._grouping(by, groups).names

    def shares(self, by: str, groups: Groups = None) -> list[Share]:
        grouping, records = self._grouping(by, groups), []
        for profiles in self._induced():
            word = profiles.found.word
            found = page.shares_of(profiles, self._table.rows_of(word), grouping)
            test = (found["test"].p, found["test"].cramers_v) if found["test"] else (None, None)
            for row in found["rows"]:
                for sense, part in zip(profiles.order, row["senses"], strict=True):
                    records.append(Share(word, row["group"], sense, *part.values(), *test))
        return records

    def summary(self, by: str | None = None, groups: Groups = None) -> Iterator[str]:
        """What the command prints."""
        yield self._table.languages()
        grouping = self._grouping(by, groups) if by else None
        for word, profiles in self._found.items():
            yield from page.sense_lines(profiles) if profiles.found.entry else []
            yield from (
                page.share_lines(profiles, self._table.rows_of(word), grouping) if grouping else []
            )
        yield from self.account.lines()
        yield from self._table.summary()

    def report(self, path: str | Path, by: str | None = None, groups: Groups = None) -> None:
        """One page that needs no network."""
        check_place(Path(path), page.SUFFIXES, self._inputs)
        grouping, table = self._grouping(by, groups) if by else None, self._hits.table
        words = [
            page.describe(profiles, self._table.rows_of(profiles.found.word), table, grouping)
            for profiles in self._induced()
        ]
        page.write_report(
            Path(path), words, Path(str(table.path)).resolve().name, self.model, self.account
        )

    def figures(
        self,
        folder: str | Path,
        by: str | None = None,
        groups: Groups = None,
        figure_format: str = "svg",
    ) -> list[Path]:
        """Save each word's map, and with `by` its shares, as "svg" or "png". Returns the files."""
        check_figures(Path(folder), figure_format)
        grouping, paths = self._grouping(by, groups) if by else None, []
        for profiles, stem in zip(self._induced(), file_stems(self._found), strict=True):
            rows = self._table.rows_of(profiles.found.word)
            for name, figure in exports.figures(profiles, rows, grouping):
                paths.append(path := Path(folder, f"{stem}-{name}.{figure_format}"))
                check_place(path, [], self._inputs)
                save_figure(figure, path)
        return paths

    def write_senses(self, path: str | Path, by: str | None = None, groups: Groups = None) -> None:
        """A table with a row for each sense, and with `by` its count and share in each group."""
        check_place(Path(path), SUFFIXES, self._inputs)
        grouping = self._grouping(by, groups) if by else None
        rows = [
            row
            for profiles in self._induced()
            for row in exports.sense_rows(
                profiles, self._table.rows_of(profiles.found.word), grouping
            )
        ]
        write_table(Path(path), exports.columns(grouping), rows)

    def check_output(self, path: str | Path) -> None:
        """Raise what `write` would, such as that it would lose a part of the input."""

        def loss(replaced: Path) -> str | None:
            is_table = not self._hits.texts and replaced is self._inputs[0]
            return loss_in_rewriting(self._hits.table, Path(path)) if is_table else "what it holds"

        check_place(Path(path), SUFFIXES, self._inputs, loss)

    def write(self, path: str | Path) -> None:
        """The table, in the format of the extension."""
        self.check_output(path)
        self._table.write(Path(path), self.columns, self.rows)

    def inventory(self, keep_labels: bool = False) -> Inventory:
        """The rows that have a sense, as examples. `keep_labels` takes all of polysem's too."""
        inventory = Inventory()
        for word, examples in self._table.examples(keep_labels).items():
            inventory.update(word, examples)
        if not self._found:
            self._leave_out_others(inventory)
        return inventory

    def _leave_out_others(self, inventory: Inventory) -> None:
        """The rows that gave no example."""
        reader, column = ContextReader(self._hits.table), self._hits.table.column("predicted")
        for word in self.words:
            kept = {identity(x.context, x.position) for x in inventory.words.get(word, [])}
            waiting = set(kept)
            for row in self._table.rows_of(word):
                text, position = reader.context(row)
                if not (text.strip() and cell(row, column).strip()):
                    self._leave_out([row], "no sense" if text.strip() else "no context")
                elif (key := identity(text, position)) in waiting:
                    waiting.remove(key)
                else:
                    self._leave_out(
                        [row], "the context again" if key in kept else "a label that polysem gave"
                    )

    def uses(self) -> list[Use]:
        """One for each row. It has an empty span where the row lacks its word."""
        found = {
            number: use
            for word, numbers in self._table.groups.items()
            for number, use in zip(numbers, self._table.uses(word), strict=True)
        }
        self._leave_out((self._table.rows[n] for n in found if not found[n].form), LACKS_WORD)
        return [found.get(n, Use("", 0, 0, "")) for n in range(len(self.rows))]

    def embed(self) -> Embedding:
        """A vector for each row, or NaN."""
        return embed_uses(self._model, self.uses())

    def _grouping(self, by: str, groups: Groups) -> Grouping:
        found = Grouping(
            self._hits.table, by, self.rows, self._hits.texts, groups, self._date_order
        )
        self._labels = found.account
        return found

    def _induced(self) -> Iterable[Profiles]:
        if not self._found:
            raise PolysemError("this study has no senses yet: call induce first")
        return self._found.values()
