"""What the stages that train a sense head have in common."""

import inspect
from collections.abc import Callable
from pathlib import Path

import torch

from polysem.disambiguation.candidates import Instances
from polysem.disambiguation.training import HeadParams, matching_task
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.files import content_key, read_json, write_json
from polysem.heads.base import SenseHead
from polysem.heads.stored import describe_head, save_head
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from stages._wsd_files import STATES, WsdFiles


def train_head(system: str, build: Callable[[int], SenseHead], params: HeadParams) -> None:
    """`build` makes the head for an encoder's width."""
    hardware, files = HardwareParams.load(), WsdFiles()
    torch.manual_seed(params.seed)
    head = build(files.glosses.states.targets.shape[-1]).to(hardware.torch_device())
    accelerate(head, hardware.matmul, frozen=False)

    # A checkpoint serves only the same data, params and code.
    states = [read_json(STATES / name / "states.json") for name in ("semcor", "glosses")]
    code = sorted(Path(inspect.getfile(SenseHead)).parent.glob("*.py"))
    code += [Path(inspect.getfile(part)) for part in (Instances, matching_task, fit)]
    key = content_key(states, files.gold, describe_head(head), params.model_dump(), code)

    parts, gold = (
        (files.semcor("train"), files.semcor("dev")),
        files.gold["train"] | files.gold["dev"],
    )
    with live_curve(system) as listener:
        task = matching_task(system, key, head, parts, files.glosses, gold, params)
        curve, best = fit(task, params, listener)

    save_head(Path("models/wsd", system), head, states[0]["encoder"])
    write_json(Path(f"metrics/curves/{system}.json"), curve)
    write_json(Path(f"metrics/training/{system}.json"), best)
