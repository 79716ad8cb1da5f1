"""The untrained systems' senses for SemCor dev and the all-words test sets."""

from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.heads.candidates import sense_counts
from polysem.papers.dece2s.baselines import centroids, first_sense, most_frequent, nearest_centroid
from polysem.papers.dece2s.files import ENGLISH, STATES, WsdFiles, write_answers
from stages._main import run


def main() -> None:
    files = WsdFiles()
    wordnet, gold, semcor = files.wordnet, files.gold["train"], files.semcor_states
    test = dict(enumerate(read_uses(ENGLISH / "all_words.parquet")))
    sets = (files.semcor_uses("dev"), semcor), (test, States.load(STATES / "all_words"))
    counts, known = sense_counts(gold), centroids(files.semcor_uses("train"), semcor, gold)
    write_answers("first_sense", *(first_sense(uses.values(), wordnet) for uses, _ in sets))
    write_answers("mfs", *(most_frequent(uses.values(), wordnet, counts) for uses, _ in sets))
    write_answers("bert_knn", *(nearest_centroid(*encoded, wordnet, known) for encoded in sets))


if __name__ == "__main__":
    run(main)
