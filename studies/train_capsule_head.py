"""Both papers in one system: DecE2S's sense vector in a gloss head on the multilingual encoder."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np

from polysem.core.files import read_json
from polysem.datasets.russe import FILES
from polysem.datasets.uses import read_uses
from polysem.encoder.states import States
from polysem.papers.dece2s.ablations import CapsuleGlossHead
from polysem.papers.dece2s.word_in_context import sense_vectors
from polysem.project.study_params import HeadMethods, SenseCapsuleParams
from polysem.senses.gloss_head import GlossHead, Knowledge
from polysem.senses.inputs import Inputs, measuring
from polysem.senses.projection import unit
from polysem.senses.training import train_head
from polysem.senses.wsd_files import WsdFiles
from polysem.space_training.params import SenseHeadParams
from polysem.tuning.bags import attention_tables, study_bags
from polysem.tuning.search import ClusterParams, search_study
from stages._main import run

STATES = Path("data/sense_states")


def states_of(name: str, layers: list[int] | None) -> States:
    stored = read_json(STATES / name / "states.json")["encoder"]["target_layers"]
    states = States.load(STATES / name)
    return replace(states, targets=states.targets[:, [stored.index(n) for n in layers or stored]])


def main() -> None:
    """The same head without capsules is trained beside it. Both are standardised for Russian."""
    params, capsule, files = SenseHeadParams.load(), SenseCapsuleParams.load(), WsdFiles()
    files.uses = read_uses(Path("data/sense_sets/semcor.parquet"))
    files.semcor_states = states_of("semcor", params.layers)
    settings = params.size(), Knowledge(neighbours=True), files.glosses.states.targets.shape[-1]
    builders = {
        "capsule": lambda width: CapsuleGlossHead(width, *settings, capsule),
        "no_capsule": lambda width: GlossHead(width, *settings),
    }
    russian = {part: states_of(part, params.layers) for part in FILES}
    methods = ClusterParams.load().only(HeadMethods.load().capsule, "capsule")
    parts = methods.parts()
    for name, build in builders.items():
        head = train_head(f"{name}_head", build, params, files, Path("studies/metrics"))
        with measuring(head):
            rows = np.arange(len(russian["train"].passage))[: params.sample]
            head.contexts(Inputs(russian["train"], rows, head.device))
        (folder := Path(f"data/studies/{name}_vectors")).mkdir(parents=True, exist_ok=True)
        for part, states in russian.items():
            np.save(folder / f"{part}.senses.npy", unit(sense_vectors(head, states)))
            if "state" in parts:
                shutil.copyfile(
                    f"data/sense_vectors/{part}.states.npy", folder / f"{part}.states.npy"
                )
        search_study(name, methods, study_bags(attention_tables(), folder, parts))


if __name__ == "__main__":
    run(main)
