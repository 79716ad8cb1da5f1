"""The official metrics of all-words WSD and WiC, in percent, and of graded change."""

from collections.abc import Mapping, Sequence

from polysem.core.errors import PolysemError

Keys = Mapping[str, list[str]]


def precision_recall_f1(gold: Keys, predicted: Keys) -> tuple[float, float, float]:
    """As the framework's scorer: several answers share one point, and unknown ids are ignored."""
    answered = [name for name in predicted if name in gold]
    right = sum(sum(key in gold[n] for key in predicted[n]) / len(predicted[n]) for n in answered)
    if not right:
        return 0.0, 0.0, 0.0
    precision, recall = 100 * right / len(answered), 100 * right / len(gold)
    return precision, recall, 2 * precision * recall / (precision + recall)


def f1(gold: Keys, predicted: Keys) -> float:
    return precision_recall_f1(gold, predicted)[2]


def marks(gold: Keys, predicted: Keys) -> dict[str, int]:
    """100 for each instance whose first answer is right, else 0."""
    return {name: 100 * (keys[0] in gold[name]) for name, keys in predicted.items()}


def accuracy(gold: Sequence[bool], predicted: Sequence[bool]) -> float:
    if len(gold) != len(predicted) or not gold:
        raise PolysemError(f"there are {len(gold)} gold labels but {len(predicted)} predictions")
    return 100 * sum(g == p for g, p in zip(gold, predicted, strict=True)) / len(gold)


def spearman(gold: Mapping[str, float], predicted: Mapping[str, float]) -> float:
    """Over the words that both have."""
    from scipy.stats import spearmanr

    pairs = [(score, predicted[word]) for word, score in gold.items() if word in predicted]
    if len(pairs) < 3 or any(len(set(side)) < 2 for side in zip(*pairs, strict=True)):
        raise PolysemError(
            f"a correlation needs three words in common, and scores that differ: {len(pairs)} are"
        )
    return float(spearmanr(pairs).statistic)


def calibration_error(judged: Sequence[tuple[float, bool]]) -> float:
    """The mean gap between probability and accuracy, over ten bins of (probability, right)."""
    gaps = [0.0] * 10
    for probability, right in judged:
        gaps[min(int(probability * 10), 9)] += probability - right
    return 100 * sum(map(abs, gaps)) / max(len(judged), 1)
