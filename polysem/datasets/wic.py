"""Word-in-context pairs and their labels: WiC's tab-separated files and MCL-WiC's JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.files import write_lines
from polysem.core.use import Use
from polysem.io.plain import read_text
from polysem.text.detokenize import detokenize

Pair = tuple[Use, Use]
POS_TAGS = {"N": "n", "NOUN": "n", "V": "v", "VERB": "v", "ADJ": "a", "ADV": "r"}
LABELS = {"T": True, "TRUE": True, "1": True, "F": False, "FALSE": False, "0": False}


def read_pairs(path: Path) -> list[Pair]:
    text = read_text(path)
    try:
        if text.lstrip().startswith("["):
            return [_mcl_pair(item) for item in json.loads(text)]
    except (ValueError, KeyError, TypeError) as error:
        raise PolysemError(f"{path} is not an MCL-WiC data file: {error!r}") from None
    pairs = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if line.strip():
                pairs.append(_wic_pair(line))
        except (ValueError, IndexError):
            raise PolysemError(
                f"{path}, line {number}: expected WiC's tab-separated word, part of speech, "
                "token numbers such as 2-1 that lie inside the sentences, and two sentences"
            ) from None
    return pairs


def _wic_pair(line: str) -> Pair:
    lemma, pos, indices, *sentences = (cell.strip() for cell in line.strip().split("\t"))
    uses = []
    for sentence, index in zip(sentences, indices.split("-"), strict=True):
        text, spans = detokenize(sentence.split())
        uses.append(Use(text, *spans[int(index)], lemma, POS_TAGS.get(pos.upper())))
    first, second = uses
    return first, second


def _mcl_pair(item: dict[str, str]) -> Pair:
    """An id such as `test.en-zh.0` names the languages. A target in several parts goes by its
    longest, and a translation by its own form.
    """
    named = re.search(r"\.([a-z]{2})-([a-z]{2})\.", str(item.get("id", "")))

    def side(n: int) -> Use:
        text, given = item[f"sentence{n}"], item.get(f"ranges{n}")
        parts = (given or f"{item[f'start{n}']}-{item[f'end{n}']}").split(",")
        spans = [[int(place) for place in part.split("-")] for part in parts]
        start, end = max(spans, key=lambda span: span[-1] - span[0])
        if not 0 <= start < end <= len(text):
            raise ValueError(f"{item.get('id')}: the span {start}-{end} is outside sentence{n}")
        lemma = text[start:end] if given and n == 2 else item["lemma"]
        pos = POS_TAGS.get(item.get("pos", ""))
        return Use(text, start, end, lemma, pos, language=named[n] if named else None)

    return side(1), side(2)


def read_labels(path: Path) -> list[bool]:
    return [label for _, label in _named_labels(path)]


def paired_labels(gold: Path, predicted: Path) -> tuple[list[bool], list[bool]]:
    """By id where both files have ids, and else in their order."""
    labels, answers = _named_labels(gold), _named_labels(predicted)
    if all(name is not None for name, _ in labels + answers):
        for path, named in [(gold, labels), (predicted, answers)]:
            if repeated := [n for n, times in Counter(n for n, _ in named).items() if times > 1]:
                raise PolysemError(f"{path} has the id {repeated[0]} more than once")
        given = dict(answers)
        if missing := [name for name, _ in labels if name not in given]:
            raise PolysemError(f"{predicted} lacks {len(missing)} of the ids, such as {missing[0]}")
        answers = [(name, given[name]) for name, _ in labels]
    return [label for _, label in labels], [answer for _, answer in answers]


def _named_labels(path: Path) -> list[tuple[str | None, bool]]:
    text = read_text(path)
    try:
        is_json = text.lstrip().startswith("[")
        items = json.loads(text) if is_json else [{"tag": tag} for tag in text.split()]
        return [(str(x["id"]) if "id" in x else None, LABELS[str(x["tag"]).upper()]) for x in items]
    except (ValueError, KeyError, TypeError) as error:
        raise PolysemError(f"{path}: expected one T or F a line, but found {error}") from None


def write_labels(path: Path, labels: Iterable[bool]) -> None:
    write_lines(path, ("T" if label else "F" for label in labels))
