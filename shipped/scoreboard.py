"""How often each of the commands' statements is false, on the test words."""

import warnings
from pathlib import Path

from polysem.core.errors import PolysemWarning
from polysem.core.files import write_json
from polysem.model.loading import load_model
from polysem.scoreboard.audit import count_audits
from polysem.scoreboard.change import count_changes
from polysem.scoreboard.clusters import count_splits, score_whole_words
from polysem.scoreboard.corrections import count_corrections
from polysem.scoreboard.entries import count_verdicts
from polysem.scoreboard.tally import Tally
from polysem.scoreboard.words import ScoreboardParams, labelled_words
from stages._main import run


def main() -> None:
    warnings.simplefilter("ignore", PolysemWarning)
    model, params, tally = load_model(Path("models/default")), ScoreboardParams.load(), Tally()
    words = labelled_words(model, "test", params)
    score_whole_words(model, words, tally)
    for count in (count_splits, count_verdicts, count_corrections, count_changes, count_audits):
        count(model, words, params, tally)
    write_json(Path("shipped/metrics/scoreboard.json"), tally.table())


if __name__ == "__main__":
    run(main)
