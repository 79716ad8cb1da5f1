"""The CENTERWORD model's attention and decoder vector for every RUSSE context."""

from pathlib import Path

import pandas as pd

from polysem.core.files import whole
from polysem.datasets.uses import read_uses
from polysem.papers.centerword.model import CenterwordModel
from polysem.text.forms import hide_target
from stages._main import run


def main() -> None:
    model = CenterwordModel.load(Path("models/centerword"))
    for path in sorted(Path("data/russe").glob("*.parquet")):
        uses = read_uses(path)
        tokens = [hide_target(use) for use in uses]
        attention, decoder = model.attend(tokens)
        columns = {"tokens": tokens, "attention": attention, "decoder": list(decoder)}
        with whole(Path("data/attention", path.name)) as partial:
            pd.DataFrame({"word": [use.lemma for use in uses], **columns}).to_parquet(partial)


if __name__ == "__main__":
    run(main)
