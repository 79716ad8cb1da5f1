"""What `induce` says without a dictionary: how many senses there are, and what they are called."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from polysem.corpus.sorting import Sorted, clustered
from polysem.datasets.ari import ari
from polysem.model.model import Model
from polysem.scoreboard.tally import Tally
from polysem.scoreboard.words import ACTIVE_DICT, LabelledWord, Rows, ScoreboardParams, draws


def count_splits(
    model: Model, words: Sequence[LabelledWord], params: ScoreboardParams, tally: Tally
) -> None:
    """active-dict is left out: its senses are fine ones."""
    for word, rng in draws([word for word in words if word.dataset != ACTIVE_DICT], params):
        senses, half = list(word.rows_by_sense(rng).values()), params.few // 2
        for rows in (rows for rows in senses if len(rows) >= params.fewest):
            for size in [params.many, *[params.few] * (len(rows) >= 2 * params.few)]:
                found = _clustered(model, word, rows[:size])
                tally.count("One sense is split", word.dataset, [_is_split(found)])
                doubts = [found.is_doubtful] * _is_split(found)
                tally.count("Such a split is marked doubtful", word.dataset, doubts)
        if len(senses) < 2 or len(senses[1]) < half:
            continue
        first, second = senses[:2]
        cases = {
            "as they occur": rng.permutation(np.r_[first, second])[: params.many],
            f"{half} uses each": np.r_[first[:half], second[:half]],
        }
        if len(first) >= 9 * half:
            cases["9 to 1"] = np.r_[first[: 9 * half], second[:half]]
        for name, rows in cases.items():
            found = _clustered(model, word, np.sort(rows))
            tally.count(
                f"Two senses are taken for one, {name}", word.dataset, [not _is_split(found)]
            )
            doubts = [found.is_doubtful] * _is_split(found)
            tally.count("A right split is marked doubtful", word.dataset, doubts)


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


def _clustered(model: Model, word: LabelledWord, rows: Rows) -> Sorted:
    return clustered(word.word, word.views(model, rows), {})


def _is_split(found: Sorted) -> bool:
    return len(set(found.senses)) > 1
