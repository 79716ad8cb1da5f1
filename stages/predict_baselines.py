"""The untrained systems' senses for SemCor dev and the all-words test sets."""

from polysem.papers.dece2s.baselines import centroids, first_sense, most_frequent, nearest_centroid
from polysem.senses.wsd_files import WsdFiles, write_answers
from stages._main import run


def main() -> None:
    files = WsdFiles()
    sets = files.semcor("dev"), files.all_words()
    known = centroids(files.semcor("train"), files.gold["train"])
    write_answers("first_sense", *(first_sense(instances) for instances in sets))
    write_answers("mfs", *(most_frequent(instances, files.counts) for instances in sets))
    write_answers("bert_knn", *(nearest_centroid(instances, known) for instances in sets))


if __name__ == "__main__":
    run(main)
