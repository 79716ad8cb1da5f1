"""The multilingual sense head: trained on English as a gloss head, and applied to Russian."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from pydantic import Field, PositiveInt

from polysem.core.errors import PolysemError
from polysem.core.files import read_json
from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.senses.head import SenseHead
from polysem.senses.inputs import Inputs, measuring
from polysem.senses.projection import Projection
from polysem.senses.training import GlossHeadParams, Head, train_head
from polysem.senses.wsd_files import FAST_STATES, WsdFiles


class SenseHeadParams(GlossHeadParams):
    section = "sense_head"
    layers: list[int] = Field(min_length=1)
    russian_sample: PositiveInt = 8192  # uses by which it is standardised for Russian


def load_states(folder: Path, layers: list[int]) -> States:
    """Stored states with these of their target layers."""
    stored = read_json(folder / "states.json")["encoder"]["target_layers"]
    if not set(layers) <= set(stored):
        raise PolysemError(f"the sense head's layers must be among the stored ones, {stored}")
    states = States.load(folder)
    return replace(states, targets=states.targets[:, [stored.index(layer) for layer in layers]])


def train_on_english(
    system: str,
    build: Callable[[int, int], Head],
    params: SenseHeadParams,
    folders: tuple[Path, Path],
    metrics: Path,
) -> Head:
    """`folders` hold the uses and their states. `build` takes the widths of states and glosses.

    The head comes back standardised for Russian, by the text of RUSSE's training contexts.
    """
    uses, states = folders
    files = WsdFiles(FAST_STATES)
    files.uses = read_uses(uses / "semcor.parquet")
    files.semcor_states = load_states(states / "semcor", params.layers)
    gloss_width = files.glosses.states.targets.shape[-1]
    head = train_head(system, lambda width: build(width, gloss_width), params, files, metrics)
    russian = load_states(states / "train", params.layers)
    with measuring(head):
        rows = np.arange(len(russian.passage))[: params.russian_sample]
        head.contexts(Inputs(russian, rows, head.device))
    return head


def save_and_apply(
    head: SenseHead, layers: list[int], states: Path, model: Path, out: Path
) -> None:
    """Store the head's projection, and what the stored one makes of each Russian set."""
    encoder = read_json(states / "train/states.json")["encoder"]
    encoder |= {"target_layers": layers, "token_layers": layers[-1:]}
    Projection(head.config() | {"encoder": encoder}, head.cpu().state_dict()).save(model)
    projection = Projection.load(model)
    out.mkdir(parents=True, exist_ok=True)
    for folder in sorted(set(states.iterdir()) - {states / "semcor"}):
        russian = load_states(folder, layers)
        np.save(out / f"{folder.name}.senses.npy", projection.vectors(russian))
        np.save(out / f"{folder.name}.states.npy", projection.standardized(russian))
