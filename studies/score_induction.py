"""ARI of every study, word by word, and each claim with a bootstrap interval over test words."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from polysem.core.files import read_json, write_json
from polysem.datasets.ari import ari_by_word
from polysem.datasets.bootstrap import interval
from polysem.datasets.russe import DATASETS, FILES, read_columns, read_senses
from stages._main import run
from studies.params import BootstrapParams, ClaimParams

COLUMNS = ["study", "dataset", "method", "part", "word", "ari", "size"]
METRICS, NOT_RUN = Path("studies/metrics"), {"verdict": "not run"}


def word_scores() -> Iterator[tuple[Any, ...]]:
    folders = [("papers", Path("data/predictions/wsi"))]
    folders += [("shipped", Path("shipped/data/predictions/wsi"))]
    folders += [(path.name, path) for path in sorted(Path("data/studies/wsi").iterdir())]
    for dataset in DATASETS:
        for part, name in FILES.items():
            path = Path("data/raw/russe", dataset, name)
            gold = read_columns(path, ["context_id", "word", "gold_sense_id"])
            for study, folder in folders:
                for file in sorted(folder.glob(f"{dataset}.*.{part}.csv")):
                    senses = gold["context_id"].map(read_senses(file, "predict_sense_id"))
                    words = ari_by_word(
                        list(gold["word"]), list(gold["gold_sense_id"]), list(senses)
                    )
                    method = file.name.split(".")[1]
                    yield from ((study, dataset, method, part, w, *s) for w, s in words.items())


def judge(test: pd.DataFrame, pair: list[str], bootstrap: BootstrapParams) -> dict[str, Any]:
    first, second = (
        test[test["study"] + "/" + test["method"] == name].set_index("word") for name in pair
    )
    if first.empty or second.empty:
        return NOT_RUN
    sizes = first["size"].sort_index()
    gains = ((first["ari"] - second["ari"]) * sizes).sort_index()
    figures = interval(gains, sizes, bootstrap.resamples, bootstrap.seed)
    mean, low, high = (round(x, 3) + 0 for x in figures)
    verdict = "holds" if low > 0 else "fails" if high < 0 else "unclear"
    return {"difference": mean, "low": low, "high": high, "verdict": verdict}


def earlier(name: str) -> dict[str, Any]:
    """A study that this run leaves out keeps the figures that it has."""
    path = METRICS / f"{name}.json"
    return dict(read_json(path)) if path.exists() else {}


def main() -> None:
    table, bootstrap = pd.DataFrame(word_scores(), columns=COLUMNS), BootstrapParams.load()
    table.to_parquet("data/studies/word_scores.parquet")
    scores: dict[str, Any] = {}
    studies = table[~table["study"].isin(["papers", "shipped"])].groupby(COLUMNS[:4], sort=False)
    for (study, dataset, method, part), words in studies:
        figures = scores.setdefault(study, {}).setdefault(dataset, {}).setdefault(method, {})
        figures[f"{part}_ari"] = round(float(words["ari"] @ words["size"] / words["size"].sum()), 3)
    before = earlier("wsi")
    left_out = sorted(before.keys() - scores)
    write_json(METRICS / "wsi.json", dict(sorted((before | scores).items())))

    def judged(pair: list[str]) -> dict[str, Any]:
        sets = table[table["part"] == "test"].groupby("dataset", sort=False)
        return {str(dataset): judge(words, pair, bootstrap) for dataset, words in sets}

    pairs, known = ClaimParams.load().pairs, earlier("claims")
    claims = {claim: judged(pair) for claim, pair in pairs.items()}
    unjudged = [c for c in claims if c in known and NOT_RUN in claims[c].values()]
    write_json(METRICS / "claims.json", claims | {claim: known[claim] for claim in unjudged})
    if kept := ", ".join(left_out + unjudged):
        print(f"warning: not in this run, so their earlier figures stay: {kept}", file=sys.stderr)


if __name__ == "__main__":
    run(main)
