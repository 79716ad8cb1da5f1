"""What `change` says of two made-up periods, in which the senses' shares are known.

Few words have enough labelled uses for two periods, so these are drawn with replacement.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr

from polysem.change.explanation import GAINED, LOST, trend
from polysem.change.measure import GroupedUses, Measured, Numbers, measure, screening_score
from polysem.change.verdicts import FIRST_USES, candidate_count, candidates, verdicts
from polysem.corpus.sorting import sorted_freely
from polysem.induction.views import Views
from polysem.model.model import Model
from polysem.model.splitting import Forms, forms_of
from polysem.scoreboard.tally import EVERY_SET, Tally
from polysem.scoreboard.words import ACTIVE_DICT, LabelledWord, Rows, ScoreboardParams, draws

FDR = 0.05
RISING, NEW, STABLE, SINGLE = (0.1, 0.5), (0, 0.5), (0.3, 0.3), (0, 0)  # the second sense's shares
TEXT_USES = 5  # on average
TEXT_REACH = 0.5  # a text draws from this share of its sense's uses, the nearest to one of them
STABLE_WORDS = 9  # for each changed one, in a list for discovery
LIST_WORDS = 10  # that change, in such a list


class TwoSenses(NamedTuple):
    """A word's two commonest senses, as rows of its `views`."""

    word: LabelledWord
    views: Views
    forms: Forms
    pools: list[Rows]
    rng: np.random.Generator


class Periods(NamedTuple):
    word: TwoSenses
    rows: Rows
    groups: Numbers
    texts: list[str]

    def uses(self) -> GroupedUses:
        views, rows = self.word.views, self.rows
        forms = self.word.forms[rows]
        return GroupedUses(views.head[rows], views.state[rows], self.groups, forms, self.texts)

    def only(self, places: Rows) -> "Periods":
        texts = [self.texts[n] for n in places]
        return Periods(self.word, self.rows[places], self.groups[places], texts)

    def unsourced(self) -> "Periods":
        return self._replace(texts=[""] * len(self.rows))


def count_changes(
    model: Model, words: Sequence[LabelledWord], params: ScoreboardParams, tally: Tally
) -> None:
    """A word is tested alone, where no other raises the bar for it, except in discovery."""
    chosen = list(_two_senses(model, words, params))
    for word in chosen:
        _count_marks(word, params.many, tally)
        _count_trends(word, params.many, tally)
    _correlate_placebo(chosen, params.many, tally)
    for start in range(lists := -(-len(chosen) // LIST_WORDS)):
        _count_discoveries(chosen[start::lists], params.many, tally)


def _two_senses(
    model: Model, words: Sequence[LabelledWord], params: ScoreboardParams
) -> Iterator[TwoSenses]:
    for word, rng in draws([word for word in words if word.dataset != ACTIVE_DICT], params):
        pools = list(word.rows_by_sense(rng).values())[:2]
        if len(pools) == 2 and len(pools[1]) >= params.few:
            views = word.views(model, np.arange(len(word.uses)))
            yield TwoSenses(word, views, forms_of(word.uses), pools, rng)


def _periods(word: TwoSenses, shares: Sequence[float], size: int) -> Periods:
    """Each use is a text of its own. Periods with the same shares are shuffled together."""
    rows = []
    for share in shares:
        counts = size - round(share * size), round(share * size)
        drawn = [word.rng.choice(pool, n) for pool, n in zip(word.pools, counts, strict=True)]
        rows += word.rng.permutation(np.concatenate(drawn)).tolist()
    dealt = word.rng.permutation(rows) if shares[0] == shares[1] else np.array(rows)
    return Periods(word, dealt, np.repeat([0, 1], size), list(map(str, range(2 * size))))


def _periods_of_texts(word: TwoSenses, shares: Sequence[float], size: int) -> Periods:
    """The uses of a text are neighbours, have one sense, and are alike within it."""
    rng, states, rows, texts = word.rng, word.views.state, list[int](), list[str]()
    for end, share in enumerate(shares, 1):
        while lacking := end * size - len(rows):
            pool = word.pools[int(rng.random() < share)]
            nearest = pool[np.argsort(-states[pool] @ states[rng.choice(pool)])]
            count = min(1 + rng.poisson(TEXT_USES - 1), lacking)
            texts += [str(len(rows))] * count
            rows += rng.choice(nearest[: round(TEXT_REACH * len(pool))], count).tolist()
    return Periods(word, np.array(rows), np.repeat([0, 1], size), texts)


def _measured(periods: Periods, words: int = 1) -> Measured:
    return measure(periods.uses(), True, words)


def _is_changed(periods: Periods) -> bool:
    return verdicts([_measured(periods)], 1, FDR)[0][1]


def _count_marks(word: TwoSenses, size: int, tally: Tally) -> None:
    rising, placebo = _periods(word, RISING, size), "A placebo word is marked changed"
    cases = [
        ("10% to 50% is marked changed", rising),
        ("10% to 50% is marked changed, no source column", rising.unsourced()),
        ("10% to 50% is marked changed, 5 uses a text", _periods_of_texts(word, RISING, size)),
    ]
    for shares in (STABLE, SINGLE):
        texts = _periods_of_texts(word, shares, size)
        scattered = texts.unsourced().only(word.rng.permutation(2 * size))
        cases += [
            (f"{placebo}, 5 uses a text", texts),
            (f"{placebo}, no source column", texts.unsourced()),
            (f"{placebo}, no source column and rows in random order", scattered),
        ]
    for statement, periods in cases:
        tally.count(statement, word.word.dataset, [_is_changed(periods)])


def _count_trends(word: TwoSenses, size: int, tally: Tally) -> None:
    """A cluster stands for the sense of most of its uses."""
    shares, right = [(NEW, GAINED), (NEW[::-1], LOST)][word.rng.integers(2)]
    dataset, said = word.word.dataset, _trends(_periods(word, shares, size))
    is_right, is_false = (1, right) in said, bool(said - {(1, right)})
    tally.count("0 to 50% is called gained, or the reverse lost", dataset, [is_right])
    tally.count("Such a word has a false gain or loss", dataset, [is_false])
    placebo = _trends(_periods_of_texts(word, STABLE, size).unsourced())
    tally.count("A placebo word gains or loses a sense, no source column", dataset, [bool(placebo)])


def _trends(periods: Periods) -> set[tuple[int, str]]:
    if not _is_changed(periods):
        return set()
    word, said = periods.word, set()
    found = sorted_freely(word.word.word, word.views.only(periods.rows.tolist()), ())
    senses, is_second = np.array(found.senses), np.isin(periods.rows, word.pools[1])
    for members in (senses == name for name in np.unique(senses)):
        if verdict := trend(members, periods.groups, periods.texts):
            said.add((int(is_second[members].mean() > 0.5), verdict))
    return said


def _correlate_placebo(words: Sequence[TwoSenses], size: int, tally: Tally) -> None:
    """The words have from one sense to two even ones, and change by up to 40 points."""
    values = defaultdict(list)
    for word in words:
        start = word.rng.choice([0, word.rng.uniform(0, 0.5)])
        real = _periods(word, [start, start + word.rng.choice([0, word.rng.uniform(0, 0.4)])], size)
        both = _measured(real), _measured(real._replace(groups=word.rng.permutation(real.groups)))
        for name in ("change", "distance"):
            values[name].append([getattr(found, name) for found in both])
    for name, pairs in values.items():
        tally.note(f"Correlation of {name} with its placebo", EVERY_SET, spearmanr(pairs).statistic)


def _count_discoveries(words: Sequence[TwoSenses], size: int, tally: Tally) -> None:
    """The list has each word once as it changes, and several times as it does not."""
    kinds = [RISING, *islice(cycle([STABLE, SINGLE]), STABLE_WORDS)]
    cases = [(_periods(word, shares, size), shares == RISING) for word in words for shares in kinds]
    first = np.flatnonzero(np.arange(2 * size) % size < FIRST_USES)
    scores = [screening_score(periods.only(first).uses()) for periods, _ in cases]
    chosen = candidates(scores, candidate_count(len(cases)))
    found = verdicts([_measured(cases[n][0], len(cases)) for n in chosen], len(cases), FDR)
    marked = {n for n, (_, is_changed) in zip(chosen, found, strict=True) if is_changed}
    for n, (periods, has_changed) in enumerate(cases):
        dataset = periods.word.word.dataset
        tally.count("10% to 50% is found by discovery", dataset, [n in marked] * has_changed)
        tally.count("A discovered word is stable", dataset, [not has_changed] * (n in marked))
