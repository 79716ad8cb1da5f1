"""The learning curve on the test words, whose rows serve as a user's examples. Nothing is kept."""

import warnings
from pathlib import Path

from polysem.core.errors import PolysemWarning
from polysem.core.files import write_json
from polysem.model.loading import load_model
from polysem.scoreboard.learning import CurveParams, learning_curve
from polysem.scoreboard.words import COARSEWSD, ScoreboardParams, labelled_words
from stages._main import run


def main() -> None:
    warnings.simplefilter("ignore", PolysemWarning)
    model = load_model(Path("models/default"))
    words = labelled_words(model, "test", ScoreboardParams.load(), [COARSEWSD])
    curve = learning_curve(model, words, CurveParams.load())
    write_json(Path("shipped/metrics/learning_curve.json"), curve)


if __name__ == "__main__":
    run(main)
