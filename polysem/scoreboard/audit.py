"""How well `audit` ranks the entries that lack a coarse sense above those that are whole."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from polysem.audit.findings import need_of
from polysem.audit.ranking import USES
from polysem.corpus.sorting import matched
from polysem.induction.views import Views
from polysem.model.model import Model
from polysem.scoreboard.entries import with_entry
from polysem.scoreboard.tally import EVERY_SET, Tally
from polysem.scoreboard.words import ACTIVE_DICT, MUCOW, LabelledWord, ScoreboardParams

STATEMENT = "AUC of audit, for entries that lack a sense"
FOLDS = 5  # each is in turn the fifth of the entries that lack a sense


def count_audits(
    model: Model, words: Sequence[LabelledWord], params: ScoreboardParams, tally: Tally
) -> None:
    """MuCoW has many words, so they come once."""
    needs = defaultdict(list)
    for word in (word for word in words if word.dataset != ACTIVE_DICT):
        for draw in range(1 if word.dataset == MUCOW else params.draws):
            if pair := _needs(model, word, word.rng(draw), params):
                needs[word.dataset].append(pair)
                needs[EVERY_SET].append(pair)
    for dataset, pairs in needs.items():
        whole, lacking = np.array(pairs).T
        folds = np.random.default_rng(0).permutation(len(pairs)) % FOLDS
        fifths = [folds == fold for fold in np.unique(folds)]
        areas = [roc_auc_score(fifth, np.where(fifth, lacking, whole)) for fifth in fifths]
        tally.note(STATEMENT, dataset, float(np.mean(areas)))


def _needs(
    model: Model, word: LabelledWord, rng: np.random.Generator, params: ScoreboardParams
) -> tuple[float, float] | None:
    """Of the whole entry, and without one of the senses that the sample has, however seldom."""
    entry, pools = with_entry(word, word.rows_by_sense(rng), params.examples)
    rows = rng.permutation(np.concatenate(list(pools.values())))[:USES]
    if len(rows) < params.fewest or len(entry) < 2:
        return None
    views, withheld = word.views(model, rows), rng.choice(np.unique(word.senses[rows]))
    views = Views(model, views.uses, (views.head, views.state), views.topic)  # as in the command
    whole, lacking = (
        need_of(matched(word.word, views, {}, senses))
        for senses in (entry, tuple(sense for sense in entry if sense.id != withheld))
    )
    return whole, lacking
