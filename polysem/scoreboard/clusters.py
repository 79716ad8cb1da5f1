"""What `induce` says without a dictionary: how many senses there are, and what they are called."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from polysem.corpus.sorting import clustered
from polysem.datasets.ari import ari
from polysem.fitting.calibration.splitter import ALONE, sense_cases
from polysem.model.model import Model
from polysem.scoreboard.tally import Tally
from polysem.scoreboard.words import ACTIVE_DICT, LabelledWord, ScoreboardParams, draws


def count_splits(
    model: Model, words: Sequence[LabelledWord], params: ScoreboardParams, tally: Tally
) -> None:
    """active-dict is left out: its senses are fine ones."""
    for word, rng in draws([word for word in words if word.dataset != ACTIVE_DICT], params):
        for case, rows in sense_cases(word.senses, rng, params.fewest, params.few, params.many):
            found = clustered(word.word, word.views(model, rows), {})
            is_split = len(set(found.senses)) > 1
            if case == ALONE:
                tally.count("One sense is split", word.dataset, [is_split])
            else:
                tally.count(f"Two senses are taken for one, {case}", word.dataset, [not is_split])
            kind = "Such a split" if case == ALONE else "A right split"
            tally.count(f"{kind} is marked doubtful", word.dataset, [found.is_doubtful] * is_split)


def score_whole_words(model: Model, words: Sequence[LabelledWord], tally: Tally) -> None:
    """ARI is weighted by uses. A cluster's own definition is that of its commonest sense."""
    scores = defaultdict[tuple[str, str], list[float]](list)
    for word in words:
        views = word.views(model, np.arange(len(word.uses)))
        found = clustered(word.word, views, {}, entry=word.entry)
        clusters = np.array(found.senses)
        for row, senses in {"ARI": clusters, "ARI, fine grain": np.array(found.finer)}.items():
            scores[row, word.dataset] += [ari(word.senses, senses)] * len(word.uses)
        definitions = {sense.id: sense.definition for sense in word.entry}
        for cluster in set(found.senses) if word.entry else []:
            [(usual, _)] = Counter(word.senses[clusters == cluster]).most_common(1)
            name = found.definitions.get(str(cluster))
            is_own = name == definitions[usual]
            tally.count("A cluster gets another's definition", word.dataset, [bool(name) > is_own])
            tally.count("A cluster gets its own definition", word.dataset, [is_own])
    for (row, dataset), values in scores.items():
        tally.note(row, dataset, float(np.mean(values)))
