"""ARI of every method on your set in RUSSE's format."""

from pathlib import Path

from polysem.core.errors import PolysemError
from polysem.core.files import write_json
from polysem.datasets.ari import ari_by_word, weighted_ari
from polysem.datasets.own_sets import warn_of
from polysem.datasets.russe import read_columns, read_senses
from stages._main import run


def main(name: str, file: str) -> None:
    rows = read_columns(Path(file), ["context_id", "word", "gold_sense_id"])
    rows["gold_sense_id"] = rows["gold_sense_id"].str.strip()
    is_labelled = rows["gold_sense_id"] != ""
    warn_of(name, "contexts without a label, left out", rows["context_id"][~is_labelled])
    labelled = rows[is_labelled]
    has_pair = labelled["word"].duplicated(keep=False)
    warn_of(name, "words with one labelled use, left out", labelled["word"][~has_pair])
    gold = labelled[has_pair]
    if gold.empty:
        raise PolysemError(f"{file} has nothing to score: no word has two labelled contexts")
    senses = gold.groupby("word")["gold_sense_id"].nunique()
    warn_of(name, "words with one label, whose ARI is 0 or 1", senses.index[senses == 1])

    scores: dict[str, dict[str, float]] = {}
    for path in sorted(Path("data/predictions/own/wsi", name).glob("*.csv")):
        predicted = gold["context_id"].map(read_senses(path, "predict_sense_id"))
        by_word = ari_by_word(list(gold["word"]), list(gold["gold_sense_id"]), list(predicted))
        scores[path.stem] = {"test_ari": round(weighted_ari(by_word), 3)}
    counts = {"scored": len(gold), "left_out": len(rows) - len(gold)}
    write_json(Path(f"metrics/own/wsi/{name}.json"), {"methods": scores, "uses": counts})


if __name__ == "__main__":
    run(main)
