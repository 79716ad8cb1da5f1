"""What `polysem disambiguate` gives for the suite's test parts, and for ALL at the coarse grain."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from polysem.core.errors import PolysemWarning
from polysem.core.files import write_json
from polysem.core.progress import progress
from polysem.core.use import Use
from polysem.datasets.keys import read_keys
from polysem.datasets.scoring import calibration_error
from polysem.datasets.uses import read_uses
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.wordnet import WordNet
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.disambiguation.results import UNSURE, Alternative, Result
from polysem.fitting.suite import RAW, SETS, LabelledSet, SuiteReader, coarsewsd_keys
from polysem.model.sense_space import SenseSpace
from polysem.text.languages import ENGLISH
from stages._main import run

FALSE_ALARMS = 0.05  # at which withheld senses are counted as caught


class Case(NamedTuple):
    use: Use
    result: Result
    gold: list[str]

    @property
    def candidates(self) -> list[Result | Alternative]:
        return [*[self.result] * bool(self.result.sense_key), *self.result.alternatives]

    @property
    def best(self) -> Result | Alternative:
        """The answer that `--min-score 0` gives."""
        return max(self.candidates, key=lambda c: (c.coarse_score or 0, c.score or 0))

    @property
    def right_groups(self) -> set[str | None]:
        return {c.coarse_key for c in self.candidates if c.sense_key in self.gold}

    @property
    def is_doubted(self) -> bool:
        return self.result.status == UNSURE or bool(self.result.flag)


def answer(space: SenseSpace, labelled: LabelledSet, min_score: float | None = None) -> list[Case]:
    model = Disambiguator(space, dictionary=labelled.senses or None, min_score=min_score)
    results = progress("answer", model.disambiguate_uses(labelled.uses), total=len(labelled.uses))
    return [Case(u, r, labelled.gold[u.id]) for u, r in zip(labelled.uses, results, strict=True)]


def percent(marks: Iterable[float]) -> float | None:
    return round(100 * fmean(found), 1) if (found := list(marks)) else None


def scores(cases: Sequence[Case]) -> dict[str, float | None]:
    """`unsure` counts as wrong in `accuracy`, which is the mean over the set's languages."""
    by_language = defaultdict(list)
    for case in cases:
        by_language[case.use.language].append(case)
    answered = [case for case in cases if case.candidates]
    right = [case for case in answered if case.best.sense_key in case.gold]
    fine = [(c.best.score or 0, c.best.sense_key in c.gold) for c in answered if len(c.gold) == 1]
    coarse = [
        (case.best.coarse_score or 0, case.best.coarse_key in case.right_groups)
        for case in answered
        if len(case.right_groups) == 1
    ]
    return {
        "uses": len(cases),
        "accuracy": percent(
            fmean(c.result.sense_key in c.gold for c in some) for some in by_language.values()
        ),
        "always answering": percent(
            fmean(bool(c.candidates) and c.best.sense_key in c.gold for c in some)
            for some in by_language.values()
        ),
        "unsure": percent(case.result.status == UNSURE for case in cases),
        "right ones lost": percent(case.result.status == UNSURE for case in right),
        "no_fit": percent(bool(case.result.flag) for case in cases),
        "error of score": round(calibration_error(fine), 1),
        "error of coarse_score": round(calibration_error(coarse), 1),
    }


def worst_sense(cases: Sequence[Case]) -> float | None:
    by_sense = defaultdict(list)
    for case in cases:
        by_sense[case.gold[0]].append(case.result.sense_key in case.gold)
    return percent(sorted(map(fmean, by_sense.values()))[:1])


def withheld(space: SenseSpace, labelled: LabelledSet, cases: Sequence[Case]) -> dict[str, object]:
    """Each class's uses, against the typed entry less that class."""
    lacking = []
    for sense in labelled.senses:
        others = [other for other in labelled.senses if other is not sense]
        uses = [use for use in labelled.uses if sense.id in labelled.gold[use.id]]
        lacking += answer(space, labelled._replace(uses=uses, senses=others)) if uses else []
    least = np.quantile([case.result.fit or 0 for case in cases], FALSE_ALARMS)
    return {
        "withheld, at 5% false": percent((case.result.fit or 0) < least for case in lacking),
        "withheld, doubted": percent(case.is_doubted for case in lacking),
        "listed, doubted": percent(case.is_doubted for case in cases),
    }


def coarse_grain(cases: Sequence[Case], wordnet: WordNet) -> dict[str, float | None]:
    """Beside the first sense in these groups, and these answers in random ones of their sizes."""
    rng, first, shuffled, shares = np.random.default_rng(0), [], [], []
    for case in (case for case in cases if case.candidates):
        groups = {c.sense_key: c.coarse_key for c in case.candidates}
        first_key = wordnet.senses(case.use.lemma, case.use.pos)[0].key
        first.append(groups.get(first_key) in case.right_groups)
        dealt = dict(zip(groups, rng.permutation(list(map(str, groups.values()))), strict=True))
        shuffled.append(dealt[case.result.sense_key] in map(dealt.get, case.gold))
        shares += [len(set(groups.values())) / len(groups)] * (len(groups) > 1)
    return {
        "ALL": percent(case.result.coarse_key in case.right_groups for case in cases),
        "first sense": percent(first),
        "random groups": percent(shuffled),
        "groups a sense": round(fmean(shares), 2),
    }


def joined_classes(cases: Sequence[Case]) -> str:
    """Of the pairs of one word's classes that WordNet has, those that share a coarse sense."""
    groups = {c.sense_key: c.coarse_key for case in cases for c in case.candidates}
    classes = {
        name: {groups.get(k) for k in keys} - {None} for name, keys in coarsewsd_keys().items()
    }
    pairs = [
        bool(classes[one] & classes[other])
        for one, other in combinations(filter(classes.get, classes), 2)
        if one.partition(".")[0] == other.partition(".")[0]
    ]
    return f"{sum(pairs)} of {len(pairs)}"


def joined_etymologies(space: SenseSpace, labelled: LabelledSet) -> str:
    """The same for an entry's etymologies, when the model is not told them. Told, it joins none."""
    families = {sense.id: sense.family for sense in labelled.senses}
    hidden: list[Sense] = [replace(sense, family="any") for sense in labelled.senses]
    uses, pairs = list({(use.lemma, use.pos): use for use in labelled.uses}.values()), []
    for case in answer(space, labelled._replace(uses=uses, senses=hidden)):
        groups = defaultdict(set)
        for candidate in case.candidates:
            groups[families[str(candidate.sense_key)]].add(candidate.coarse_key)
        pairs += [bool(one & other) for one, other in combinations(groups.values(), 2)]
    return f"{sum(pairs)} of {len(pairs)}"


def main(size: str, pipeline: str = "shipped") -> None:
    warnings.simplefilter("ignore", PolysemWarning)  # of ELEXIS's senses that have no definition
    space, reader = SenseSpace(Path("models", size)), SuiteReader()
    sets = {name: reader.read(name, "test") for name in SETS if name != "semcor"}
    cases = {name: answer(space, labelled) for name, labelled in sets.items() if labelled.uses}
    lacking = [case for case in cases["coarsewsd_wordnet"] if not case.gold]
    cases = {name: [case for case in found if case.gold] for name, found in cases.items()}
    uses = [replace(u, language=ENGLISH) for u in read_uses(Path("data/english/all_words.parquet"))]
    all_words = LabelledSet(uses, read_keys(RAW / "wsd_eval/ALL/ALL.gold.key.txt"), [])
    grain = coarse_grain(answer(space, all_words, min_score=0), WordNet(RAW / "wordnet"))
    found = {
        "sets": {name: scores(some) for name, some in cases.items()},
        "homonyms": {
            "worst sense, WordNet": worst_sense(cases["coarsewsd_wordnet"]),
            "worst sense, typed": worst_sense(cases["coarsewsd"]),
            **withheld(space, sets["coarsewsd"], cases["coarsewsd"]),
            "not in WordNet, doubted": percent(case.is_doubted for case in lacking),
        },
        "coarse": grain
        | {
            "classes joined": joined_classes(cases["coarsewsd_wordnet"]),
            "etymologies joined": joined_etymologies(space, sets["wiktionary"]),
        },
    }
    write_json(Path(pipeline, f"metrics/suite/{size}.json"), found)


if __name__ == "__main__":
    run(main)
