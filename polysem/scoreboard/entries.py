"""What `induce` says of a dictionary's entry: which senses are attested, and which are new."""

from collections.abc import Sequence

import numpy as np

from polysem.corpus.sorting import Sorted, matched
from polysem.dictionaries.inventory import Example, Inventory
from polysem.dictionaries.lookup import Entry
from polysem.induction.attestation import ATTESTED, NOT_ATTESTED
from polysem.model.model import Model
from polysem.scoreboard.tally import Tally
from polysem.scoreboard.words import ACTIVE_DICT, LabelledWord, Rows, ScoreboardParams, draws

RARE = 3  # uses


def count_verdicts(
    model: Model, words: Sequence[LabelledWord], params: ScoreboardParams, tally: Tally
) -> None:
    for word, rng in draws([word for word in words if word.dataset != ACTIVE_DICT], params):
        entry, pools = with_entry(word, word.rows_by_sense(rng), params.examples)
        for sense, pool in pools.items():
            rest = [rows for name, rows in pools.items() if name != sense]
            if len(others := rng.permutation(np.concatenate([pool[:0], *rest]))) < params.fewest:
                continue
            cases = {"An absent sense": others[: params.many]}
            if len(pool) >= RARE:
                cases["A sense with 3 uses"] = np.r_[pool[:RARE], others[: params.many - RARE]]
            if len(pool) > 2 * RARE:
                cases["A commoner sense"] = np.r_[pool[: params.many // 3], others][: params.many]
            for name, rows in cases.items():
                verdict = _matched(model, word, rows, entry).attestations[sense]
                for said in (ATTESTED, NOT_ATTESTED):
                    tally.count(f"{name} is called {said}", word.dataset, [verdict == said])
            if len(pool) >= RARE:
                rows = cases.get("A commoner sense", cases["A sense with 3 uses"])
                found = _matched(model, word, rows, tuple(s for s in entry if s.id != sense))
                is_new = np.array([found.is_new(str(name)) for name in found.senses])
                is_withheld = word.senses[rows] == sense
                tally.count("A withheld sense's use is new", word.dataset, is_new[is_withheld])
                tally.count("A listed sense's use is new", word.dataset, is_new[~is_withheld])


def with_entry(
    word: LabelledWord, pools: dict[str, Rows], count: int
) -> tuple[Entry, dict[str, Rows]]:
    """Where the word has no entry, so many uses of each sense leave its pool, and make one."""
    if word.entry:
        return word.entry, pools
    uses = word.uses
    shown = [Example(s, uses[n].text, uses[n].start) for s in pools for n in pools[s][:count]]
    entry = tuple(Inventory({word.word: shown}).senses())
    return entry, {sense: rows[count:] for sense, rows in pools.items()}


def _matched(model: Model, word: LabelledWord, rows: Rows, entry: Entry) -> Sorted:
    return matched(word.word, word.views(model, rows), {}, entry)
