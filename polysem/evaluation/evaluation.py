"""A dictionary, or the labels themselves, scored on a user's labelled table."""

from collections.abc import Iterator
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any, TypeGuard

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.core.progress import progress
from polysem.corpus.inputs import Source, table_of
from polysem.corpus.page import SUFFIXES as PAGES
from polysem.dictionaries.dictionary import Dictionary
from polysem.dictionaries.several import (
    DictionaryLike,
    is_english_wordnet,
    layers_of,
    opened,
    paths_of,
)
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.evaluation.answers import ALL, NONE, Trials, by_dictionary, cross_validated
from polysem.evaluation.gold import GoldWord, LanguageOf, gold_words
from polysem.evaluation.measures import scores_of
from polysem.evaluation.results import ScoredRow, Scores
from polysem.io.output import SUFFIXES, as_json, write_lines, write_table
from polysem.io.places import check_place
from polysem.io.tables import JSON_SUFFIXES, Row, Table, aliases_of, cell
from polysem.model.sense_space import ModelLike, model_of, space_of
from polysem.report.html import write_page
from polysem.text.languages import cell_code, detect, given_code

COLUMNS = [*(field.name for field in fields(ScoredRow)), "is_right"]
SUSPECT_MARGIN = 0.5  # by which the answer's probability exceeds the label's


class Evaluation:
    """Scores `dictionary` on a table's labels, or without one the labels by cross-validation.

    `source` is a file, a pandas frame or dicts, with `word`, `text` and `label`. `total` has the
    `Scores` of all words, and `words` those of each. `scored` has every row's answer, the likeliest
    to be mislabelled first, and `suspects` those whose label the model clearly disputes.
    """

    def __init__(
        self,
        source: Source,
        dictionary: DictionaryLike | None = None,
        *,
        language: str | None = None,
        model: ModelLike = "default",
        text_column: str | None = None,
        word_column: str | None = None,
    ) -> None:
        code = given_code(language)
        if (table := table_of(source, aliases=aliases_of(text_column, word_column))) is None:
            raise PolysemError(f"{source} is no table with the columns word, text and label")
        self._space, self.account = space_of(model), Account()
        self._model, self._source = model_of(self._space), str(table.path)
        if not self._model.scores_any_dictionary:
            raise self._model.lacks("scorer for any dictionary but English WordNet")
        senses = None if dictionary is None else opened(dictionary)
        self.model, self.min_score = self._model.name, self._model.min_score
        self.dictionary = None if senses is None else senses.name
        self._inputs = paths_of(senses) + (paths_of(source) if _is_path(source) else [])
        tagger = None if senses is None else self._tagger(dictionary, senses, model)
        language_of = _language_of(table, code, tagger)
        words = list(gold_words(table, senses, language_of, self._model, self.account))
        if not words:
            advice = "; without --dictionary, the labels are cross-validated" * (senses is not None)
            raise PolysemError(f"nothing in {table.path} is left to score: {self.account}{advice}")
        if senses is not None:
            self.account.add(senses.account.of("dictionary"))
        self.languages = sorted({str(gold.use.language) for word in words for gold in word.uses})
        self._score(words, tagger)

    def _tagger(self, given: object, senses: Dictionary, model: ModelLike) -> Disambiguator:
        """English WordNet goes by its name, as in `disambiguate`, and a folder needs its model."""
        layer = given if _is_path(given) and is_english_wordnet(given) else senses
        has_folder = any(_is_path(x) and Path(x).is_dir() for x in layers_of(layer))
        return Disambiguator(model if has_folder else self._space, dictionary=layer, min_score=0)

    def _score(self, words: list[GoldWord], tagger: Disambiguator | None) -> None:
        self.words: list[Scores] = []
        whole: Trials = {}
        for word in progress("evaluate", words, unit="word", leave=False):
            trials = {NONE: by_dictionary(tagger, word)} if tagger else {}
            trials |= cross_validated(self._model, word)
            units = [gold.unit for gold in word.uses]
            self.words.append(scores_of(word.word, trials, units, self.min_score))
            for size, rows in trials.items():
                whole.setdefault(size, []).extend(rows)
        units = [gold.unit for word in words for gold in word.uses]
        self.total = scores_of(None, whole, units, self.min_score)
        self.scored = _ranked(whole)
        self.suspects = [row for row in self.scored if row.is_suspect]

    def __iter__(self) -> Iterator[Scores]:
        return iter(self.words)

    @property
    def rows(self) -> list[Row]:
        """`scored`, as a table."""
        return [{name: getattr(row, name) for name in COLUMNS} for row in self.scored]

    @property
    def record(self) -> dict[str, Any]:
        """All the figures, as `--json` gives them."""
        total = {name: value for name, value in asdict(self.total).items() if name != "word"}
        return total | {
            "words": list(map(asdict, self.words)),
            "suspects": list(map(asdict, self.suspects)),
            "dictionary": self.dictionary,
            "model": self.model,
            "languages": self.languages,
            "account": self.account.lines(),
        }

    def write(self, path: str | Path) -> None:
        """The `rows`, or to a JSON file the `record`."""
        check_place(path := Path(path), SUFFIXES, self._inputs)
        if path.suffix.lower() in JSON_SUFFIXES:
            write_lines(path, [as_json(self.record)])
        else:
            write_table(path, COLUMNS, self.rows)

    def report(self, path: str | Path) -> None:
        """One page that needs no network."""
        check_place(Path(path), PAGES, self._inputs)
        write_page(Path(path), "evaluation", found=self, source=Path(self._source).name)


def _language_of(table: Table, code: str | None, tagger: Disambiguator | None) -> LanguageOf:
    """As in `disambiguate`, each text's is detected alone."""
    column = table.column("language")

    def language_of(row: Row, text: str) -> str:
        given = code or cell_code(cell(row, column))
        return given or (tagger.detect([text]) if tagger else detect([text]))

    return language_of


def _ranked(trials: Trials) -> list[ScoredRow]:
    """A dictionary's own mistake is no suspect: the other labels must speak against the row too."""
    rows = (
        replace(row, is_suspect=row.margin >= SUSPECT_MARGIN and not taught.is_right)
        for row, taught in zip(trials.get(NONE, trials[ALL]), trials[ALL], strict=True)
    )
    return sorted(rows, key=lambda row: (not row.is_suspect, row.is_right, -row.margin))


def _is_path(given: object) -> TypeGuard[str | Path]:
    return isinstance(given, str | Path)
