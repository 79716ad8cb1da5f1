"""The senses that the baselines and the trained systems give your set's instances."""

from pathlib import Path

from polysem.datasets.keys import write_keys
from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.heads.candidates import sense_counts
from polysem.papers.dece2s.baselines import centroids, first_sense, most_frequent, nearest_centroid
from polysem.papers.dece2s.files import WsdFiles
from polysem.papers.dece2s.instances import Glosses, Instances
from polysem.papers.dece2s.stored import load_matcher
from stages._main import run


def main(name: str) -> None:
    files, folder = WsdFiles(), Path("data/own/wsd", name)
    wordnet, train = files.wordnet, files.gold["train"]
    uses = dict(enumerate(read_uses(folder / "uses/instances.parquet")))
    states, gloss_states = (States.load(folder / "states" / n) for n in ("instances", "glosses"))
    glosses = Glosses(read_uses(folder / "uses/glosses.parquet"), gloss_states)

    known = centroids(files.semcor_uses("train"), files.semcor_states, train)
    answers = {
        "first_sense": first_sense(uses.values(), wordnet),
        "mfs": most_frequent(uses.values(), wordnet, sense_counts(train)),
        "bert_knn": nearest_centroid(uses, states, wordnet, known),
    }
    instances = Instances(uses, states, glosses, wordnet)
    for system in ("bert_wordmatch", "dece2s"):
        answers[system] = instances.predict(load_matcher(Path("models/wsd", system)))
    for system, keys in answers.items():
        write_keys(Path(f"data/predictions/own/wsd/{name}/{system}.key"), keys)


if __name__ == "__main__":
    run(main)
