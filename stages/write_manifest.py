"""The manifest with which `--model PROJECT` answers by the two papers' models."""

from pathlib import Path

from polysem.clustering.rules import Rule
from polysem.core.files import read_json
from polysem.model.manifest import (
    OTHER,
    PROJECT_PARTS,
    ClusteringSpec,
    InductionSpec,
    LanguageSpec,
    Manifest,
    SameSense,
    relative_parts,
)
from polysem.text.languages import ENGLISH
from stages._main import run

FOLDER = Path("models/papers")


def main() -> None:
    chosen = read_json(Path("models/clustering.json"))
    rules = chosen["rules"] | {"head": Rule()}  # English is clustered by DecE2S's sense vectors
    spec = ClusteringSpec(method="head", rules=rules, counts=chosen["counts"], ward=chosen["ward"])
    Manifest(
        kind="papers",
        parts=relative_parts({"dece2s": Path("models/wsd/dece2s")} | PROJECT_PARTS, FOLDER),
        languages={ENGLISH: LanguageSpec(heads=["dece2s"], window=None)},
        same_sense=SameSense(within={ENGLISH: read_json(Path("models/same_sense.json"))}),
        induction=InductionSpec(
            methods=chosen["methods"],
            russian=chosen["winner"],
            weights=chosen["weights"],
            languages={OTHER: spec},
        ),
    ).write(FOLDER)


if __name__ == "__main__":
    run(main)
