"""What right corrections in the workbench do to the uses that nobody has looked at."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from polysem.corpus.sorting import clustered
from polysem.model.model import Model
from polysem.scoreboard.tally import Tally
from polysem.scoreboard.words import ACTIVE_DICT, LabelledWord, ScoreboardParams, draws
from polysem.workbench.following import Follower
from polysem.workbench.state import Named, State

FIRST, ALL = 3, 10  # corrections
FALL = 0.1


def count_corrections(
    model: Model, words: Sequence[LabelledWord], params: ScoreboardParams, tally: Tally
) -> None:
    """A made-up user names each cluster after its commonest sense, and moves one wrong use after
    another to its sense, which may be a new one.
    """
    large = [w for w in words if len(w.uses) >= 2 * params.few and w.dataset != ACTIVE_DICT]
    for word, rng in draws(large, params):
        rows = rng.permutation(len(word.uses))[: params.many]
        gold, views = word.senses[rows], word.views(model, rows)
        clusters = np.array(clustered(word.word, views, {}).senses)
        start = np.array([Counter(gold[clusters == n]).most_common(1)[0][0] for n in clusters])
        state = State.of((Named(id=name) for name in sorted({*start})), list(start), {})
        follower, labels, gains = (
            Follower(views.classifier.points, model.classifier),
            start,
            list[float](),
        )
        while len(gains) < ALL and len(wrong := np.flatnonzero(labels != gold)):
            if (right := Named(id=gold[wrong[0]])) not in state.senses:
                state = state.model_copy(update={"senses": [*state.senses, right]})
            state = state.moved([int(wrong[0])], right.id)
            labels = np.array(follower.follow(state).labels)
            rest = np.setdiff1d(np.arange(len(gold)), list(state.held))
            gains.append(np.mean((labels == gold)[rest]) - np.mean((start == gold)[rest]))
        if gains:
            has_fallen = min(gains[:FIRST]) <= -FALL
            tally.count("Up to 3 corrections cost the rest 10 points", word.dataset, [has_fallen])
            tally.count("10 corrections leave the rest better", word.dataset, [gains[-1] > 0])
            tally.count("10 corrections leave the rest worse", word.dataset, [gains[-1] < 0])
