"""The one training stage: the heads of a size, saved as a model of the second format."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from polysem.core.files import whole
from polysem.core.processes import gather, is_first
from polysem.senses.definitions import Definitions, save_table
from polysem.senses.projection import Projection
from polysem.space_training.centroids import with_centroids
from polysem.space_training.lessons import Labels
from polysem.space_training.params import SpaceParams, StudentParams
from polysem.space_training.sets import FIRST, SETS, Reading, stored_uses
from polysem.space_training.training import Trained, train_space, train_student

FOLDERS = {"default": Path("models"), "fast": Path("models/fast"), "large": Path("models/large")}
SPACE = Path("models/space")


def stored_space() -> Trained:
    """As it is shipped: in fp16, and with the table in bytes."""
    definitions = Definitions(SPACE)
    table = definitions.vectors(stored_uses((SETS / "definitions.parquet").resolve()))
    return Trained(Projection.load(Path("models/heads", FIRST)), Projection.load(SPACE), table)


def train_size(
    size: str,
    heads: Mapping[str, tuple[str, StudentParams]],
    first: SpaceParams | None = None,
    metrics: Path = Path("metrics"),
) -> None:
    """`heads` has, by encoder, the name of each head's curve and its params.

    With `first`, the definitions' side is trained before them. Otherwise it is taken as it is.
    """
    labels, folder = Labels(), FOLDERS[size] / "heads"
    if first:
        space = with_centroids(train_space("space", first, labels, metrics), first, labels)
        if is_first():
            space.first.save(folder / FIRST)
            space.definitions.save(SPACE)
            texts = (labels.wordnet.gloss_use(name).text for name in labels.wordnet.synsets)
            save_table(SPACE, texts, space.table)
        gather(None)  # wait for the files
    space = stored_space()
    for encoder, (name, params) in heads.items():
        head = train_student(name, encoder, params, space, labels, metrics)
        if is_first():
            head.save(folder / encoder)


def store_russe_vectors(size: str, encoder: str, folder: Path) -> None:
    """What the stored head makes of RUSSE's contexts, and its inputs."""
    head = Projection.load(FOLDERS[size] / "heads" / encoder)
    for part in ("train", "test"):
        inputs = Reading.of(encoder, head).load(part).inputs
        for name, make in {"senses": head.project, "states": head.standardized}.items():
            with whole(folder / f"{part}.{name}.npy") as partial:
                np.save(partial, make(inputs))
