"""The head on the large encoder, with all that `--model large` needs."""

from pathlib import Path

from polysem.core.files import read_json, write_json
from polysem.core.processes import leave_to_first
from polysem.project.study_params import HeadMethods, LargeHeadParams, LargeSetParams
from polysem.space_training.lessons import Labels
from polysem.space_training.sizes import store_russe_vectors, train_size
from polysem.tuning.bags import attention_tables, study_bags
from polysem.tuning.calibration import calibrate
from polysem.tuning.matching import write_matching
from polysem.tuning.search import ClusterParams, search_study
from polysem.tuning.settings import write_english, write_languages, write_thresholds
from polysem.tuning.size import Size
from stages._main import run

VECTORS = Path("data/studies/large_vectors")


def main() -> None:
    heads = {"large_encoder": ("large_head", LargeHeadParams.load())}
    train_size("large", heads, metrics=Path("studies/metrics"))
    leave_to_first()
    store_russe_vectors("large", "large_encoder", VECTORS)

    size, labels, bags = Size("large"), Labels(), study_bags(attention_tables(), VECTORS)
    calibrate("large", labels, Path("models/tagger"))
    write_languages(size, labels, LargeSetParams.load().side)
    write_thresholds(size, bags)
    write_english(size)
    write_matching("large", labels)

    methods = ClusterParams.load().only(HeadMethods.load().large, "large")
    own = search_study("large", methods, bags).stored()
    base = read_json(Path("models/induction.json"))
    merged = {part: base[part] | own[part] for part in ("methods", "rules")}
    write_json(size.folder / "induction.json", base | own | merged)


if __name__ == "__main__":
    run(main)
