"""The settings files of a size, each from the data that it is fitted on."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from polysem.core.files import write_json
from polysem.core.stored import SPACE_FORMAT
from polysem.induction.clustering import WardParams
from polysem.senses.space import SETTINGS, of_language
from polysem.space_training.lessons import Labels
from polysem.text.languages import ENGLISH, RUSSIAN
from polysem.tuning.bags import BagSource, labelled_words
from polysem.tuning.english_words import EnglishInductionParams, EnglishWords, best_rule
from polysem.tuning.same_sense import CompareParams, fit_lines
from polysem.tuning.size import Size
from polysem.tuning.thresholds import Labelled, ThresholdParams, fit_thresholds


def write_languages(size: Size, labels: Labels, side: int) -> None:
    """`side` is for all but English."""
    sides = {ENGLISH: EnglishInductionParams.load().side}
    routes = {
        code: {"encoders": of_language(size.routes, code), "side": sides.get(code, side)}
        for code in dict.fromkeys([ENGLISH, *size.routes])
    }
    lines = fit_lines(size, labels, CompareParams.load())
    write_json(size.folder / SETTINGS, {"format": SPACE_FORMAT, "routes": routes, **lines})


def write_thresholds(size: Size, bags: BagSource | None) -> None:
    """For all but English, from RUSSE train."""
    words = labelled_words("train", size.vectors(RUSSIAN, "train")[1], bags)
    write_json(size.folder / "senses.json", _thresholds(words))


def write_english(size: Size) -> None:
    """English induction's rule for the number of senses, and its thresholds, from SemCor dev."""
    params, ward = EnglishInductionParams.load(), WardParams.load()
    words = EnglishWords("semcor", Path("data/split/dev.key"), params).through(size)
    settings = {"rule": asdict(best_rule(words, params, ward)), "counts": params.counts}
    write_json(
        size.folder / "english.json", _thresholds(words) | settings | {"ward": ward.model_dump()}
    )


def _thresholds(words: list[Labelled]) -> dict[str, Any]:
    found = asdict(fit_thresholds(words, ThresholdParams.load()))
    del found["gates"], found["many"]
    return {"format": SPACE_FORMAT, "thresholds": found}
