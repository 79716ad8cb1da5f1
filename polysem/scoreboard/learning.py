"""The learning curve: how right the senses are, as a user's entry gets more examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from polysem.core.progress import progress
from polysem.dictionaries.inventory import Example, with_examples
from polysem.fitting.space.params import ShippedSection
from polysem.model.model import Model
from polysem.scoreboard.words import COARSEWSD, LabelledWord

COMMANDS = {"each use alone": False, "together, as in induce": True}


class CurveParams(ShippedSection):
    section = "learning_curve"
    examples: list[NonNegativeInt]  # of a sense, at most
    draws: PositiveInt


def learning_curve(
    model: Model, words: Sequence[LabelledWord], params: CurveParams
) -> dict[str, dict[str, float]]:
    """Accuracy in percent, for each set and way of judging, by the number of examples."""
    marks: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for word in progress("curve", words, unit="word"):
        dataset = word.dataset if word.dataset == COARSEWSD else "RUSSE"
        for way, count, are_right in _trials(model, word, params):
            marks[f"{dataset}, {way}"][count] += are_right
    return {
        row: {str(count): round(100 * fmean(x), 1) for count, x in sorted(by_count.items())}
        for row, by_count in marks.items()
    }


def _trials(
    model: Model, word: LabelledWord, params: CurveParams
) -> Iterator[tuple[str, int, list[bool]]]:
    """The examples come from up to half of each sense's uses. The others are always those asked."""
    pools, most = word.rows_by_sense(word.rng()), max(params.examples)
    cuts = {sense: min(most, max(len(rows) // 2, 1)) for sense, rows in pools.items()}
    asked = np.concatenate([rows[cuts[sense] :] for sense, rows in pools.items()])
    if len(pools) < 2 or not len(asked):
        return
    views, gold = word.views(model, asked), word.senses[asked].tolist()
    for draw in range(params.draws):
        rng = word.rng(draw + 1)
        drawn = {sense: rng.permutation(rows[: cuts[sense]]) for sense, rows in pools.items()}
        for count in (count for count in params.examples if count or word.entry):
            shown = ((sense, word.uses[n]) for sense, rows in drawn.items() for n in rows[:count])
            examples = (Example(sense, use.text, use.start) for sense, use in shown)
            entry = tuple(with_examples(word.word, word.entry, examples))
            for way, together in COMMANDS.items():
                entries = [entry] * len(asked)
                found = model.scorer.match(views.uses, entries, read=views.rows, together=together)
                yield way, count, [entry[m.best].id == x for m, x in zip(found, gold, strict=True)]
