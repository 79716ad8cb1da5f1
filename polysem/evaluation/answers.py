"""The answers for a word's labelled uses: a dictionary's, and those of cross-validation."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from polysem.dictionaries.inventory import Example, with_examples
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import NO_SENSE
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.disambiguation.results import NO_FIT, Result, answered
from polysem.evaluation.gold import GoldUse, GoldWord
from polysem.evaluation.results import ScoredRow
from polysem.model.model import Model
from polysem.model.scorer import Scorer
from polysem.text.sentences import in_sentence
from polysem.text.window import SENTENCE

FOLDS = 5
SIZES = 1, 3, 5, 10, 30  # of a sense's examples, on the learning curve
NONE, HALF, ALL = "0", "half", "all"

Trials = dict[str, list[ScoredRow]]  # a word's rows, by how many examples a sense was given


def by_dictionary(disambiguator: Disambiguator, word: GoldWord) -> list[ScoredRow]:
    """As `disambiguate` answers, with its choice of a part of speech and its doubt of names."""
    uses = [gold.use for gold in word.uses]
    queries = [(use.text, word.word, use.pos, use.language) for use in uses]
    results = [
        next((r for r in found if r.start < use.end and use.start < r.end), None)
        for use, found in zip(uses, disambiguator.disambiguate_batch(queries), strict=True)
    ]
    return _scored(word, results)


def cross_validated(model: Model, word: GoldWord) -> Trials:
    """Each use is judged by the word's entry, with examples from the other folds."""
    scorer = Scorer(model)  # the model's own would keep every fold's entry in memory
    uses = [in_sentence(gold.use) for gold in word.uses]
    read = scorer.reader.uses(uses, side=SENTENCE)
    shuffled = Random(0).sample(word.uses, len(word.uses))
    folds = _folds(shuffled)
    pools = {k: [x for x in shuffled if folds[x.unit] != k] for k in set(folds.values())}
    blank = Result(text="", start=0, end=0, status="", wordnet=None, model=model.name)
    trials = {}
    for size in (ALL, HALF, *map(str, SIZES)):
        by_fold = {k: _entry(word, pool, size) for k, pool in pools.items()}
        entries = [by_fold[folds[gold.unit]] for gold in word.uses]
        asked = [n for n, entry in enumerate(entries) if any(s.id != NO_SENSE for s in entry)]
        some = [uses[n] for n in asked], [entries[n] for n in asked]
        matches = zip(asked, scorer.match(*some, read=read.only(asked)), strict=True)
        results = {n: answered(blank, entries[n], match, 0) for n, match in matches}
        trials[size] = _scored(word, list(map(results.get, range(len(uses)))))
    return trials


def _folds(uses: Sequence[GoldUse]) -> dict[str, int]:
    """Each unit's. They are dealt out by their rarest label, so that each label is spread."""
    counts, rarest = Counter(gold.label for gold in uses), dict[str, None]()
    for gold in sorted(uses, key=lambda gold: (counts[gold.label], gold.label)):
        rarest.setdefault(gold.unit)
    return {unit: place % FOLDS for place, unit in enumerate(rarest)}


def _entry(word: GoldWord, pool: Sequence[GoldUse], size: str) -> Entry:
    by_label = defaultdict(list)
    for gold in pool:
        by_label[gold.label].append(Example(gold.label, gold.use.text, gold.use.start))
    examples = []
    for _, some in sorted(by_label.items()):
        most = len(some) if size == ALL else (len(some) + 1) // 2 if size == HALF else int(size)
        examples += some[:most]
    return tuple(with_examples(word.word, word.entry, examples))


def _scored(word: GoldWord, results: Sequence[Result | None]) -> list[ScoredRow]:
    """Where some use is labelled as having no sense, the flag `no_fit` is that answer."""
    has_none, rows = any(gold.label == NO_SENSE for gold in word.uses), []
    for gold, result in zip(word.uses, results, strict=True):
        use, answer, scores = gold.use, None, dict[str | None, float]()
        if result and (answer := result.sense_key):
            scores = {x.sense_key: x.coarse_score or 0 for x in result.alternatives}
            scores[answer] = result.coarse_score or 0
            scores[NO_SENSE] = round(1 - (1 if result.fit is None else result.fit), 4)
            answer = NO_SENSE if has_none and result.flag == NO_FIT else answer
        place = gold.row, word.word, use.text, f"{use.start}-{use.end}", gold.source
        chances = scores.get(answer, 0), scores.get(gold.label, 0)
        rows.append(ScoredRow(*place, gold.label, answer, *chances))
    return rows
