"""The labelled words from which every case is drawn. Their uses are encoded once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import PositiveInt

from polysem.core.keys import content_key
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.russe import DATASETS
from polysem.datasets.russe_files import russe_uses, word_rows, word_senses
from polysem.dictionaries.lookup import Entry
from polysem.fitting.calibration.draft import remember
from polysem.fitting.calibration.splitter import Rows, rows_by_sense
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.suite import LabelledSet, SuiteParams, SuiteReader
from polysem.induction.views import Views
from polysem.model.model import Model
from polysem.text.languages import RUSSIAN

COARSEWSD, MUCOW, ACTIVE_DICT = "CoarseWSD", "MuCoW", "active-dict"


class ScoreboardParams(ShippedSection):
    section = "scoreboard"
    many: PositiveInt  # uses, of a large case
    few: PositiveInt  # and of a small one
    fewest: PositiveInt  # of a sense that stands alone
    examples: PositiveInt  # of a sense, where a set has no definitions
    draws: PositiveInt  # of each case, in a set that has few words


class LabelledWord(NamedTuple):
    """All its uses have the word. RUSSE's words have no entry."""

    dataset: str
    word: str
    uses: list[Use]
    senses: NDArray[np.str_]
    entry: Entry = ()

    def rows_by_sense(self, rng: np.random.Generator) -> dict[str, Rows]:
        return rows_by_sense(self.senses, rng)

    def views(self, model: Model, rows: Rows) -> Views:
        """As a command has them, for a table of these rows."""
        return Views(model, [self.uses[n] for n in rows.tolist()])

    def rng(self, draw: int = 0) -> np.random.Generator:
        return np.random.default_rng([draw, int(content_key(self.word)[:8], 16)])


def labelled_words(
    model: Model, part: str, params: ScoreboardParams, defined: Sequence[str] = (COARSEWSD, MUCOW)
) -> list[LabelledWord]:
    """Those of the `defined` sets and of RUSSE, for dev or test. The model then holds their states,
    and encodes no use twice.
    """
    russe = "train" if part == "dev" else part
    remember(model, RUSSIAN, russe)
    for language in model.manifest.languages:
        for head in [*model.heads(language), model.topic_heads(language)[1]]:
            head.remembers = True
    sizes = {key: {part: params.many} for key in ("coarsewsd_uses", "mucow_uses")}
    reader = SuiteReader(SuiteParams.load().model_copy(update=sizes))
    words = [word for name in defined for word in _defined(name, reader.read(name.lower(), part))]
    uses = [use for word in words for use in word.uses]
    for start in progress("encode", range(0, len(uses), 1024), unit="batch"):
        _ = Views(model, uses[start : start + 1024]).rows
    return [*words, *_russe_words(russe)]


def draws(
    words: Sequence[LabelledWord], params: ScoreboardParams
) -> Iterator[tuple[LabelledWord, np.random.Generator]]:
    """Each word with a source of chance. CoarseWSD has ten words, so they come several times."""
    for word in progress("cases", words, unit="word", leave=False):
        for draw in range(params.draws if word.dataset == COARSEWSD else 1):
            yield word, word.rng(draw)


def _defined(dataset: str, labelled: LabelledSet) -> Iterator[LabelledWord]:
    by_word = defaultdict(list)
    for use in labelled.uses:
        by_word[use.lemma, use.language].append(use)
    for (word, language), uses in by_word.items():
        entry = tuple(s for s in labelled.senses if (s.word, s.language) == (word, language))
        senses = np.array([labelled.gold[use.id][0] for use in uses])
        yield LabelledWord(dataset, word, uses, senses, entry)


def _russe_words(part: str) -> Iterator[LabelledWord]:
    for dataset in DATASETS:
        uses, senses = russe_uses(dataset, part), word_senses(dataset, part)
        for word, rows in word_rows(dataset, part).items():
            if kept := [place for place, n in enumerate(rows) if uses[n].form]:
                found = [replace(uses[rows[place]], language=RUSSIAN) for place in kept]
                yield LabelledWord(dataset, word, found, np.array(senses[word])[kept])
