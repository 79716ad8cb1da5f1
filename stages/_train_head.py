"""What the stages that train a sense head have in common."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from polysem.disambiguation.candidates import Instances
from polysem.disambiguation.training import HeadParams, matching_task
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.files import content_key, write_json
from polysem.heads.base import SenseHead
from polysem.processes import leave_to_first
from polysem.training.loop import fit
from polysem.training.tracking import live_curve
from stages._wsd_files import WsdFiles

Head = TypeVar("Head", bound=SenseHead)
HEAD_CODE = ["base", "capsules", "context", "gloss", "inputs", "matching"]


def train_head(
    system: str,
    build: Callable[[int], Head],
    params: HeadParams,
    files: WsdFiles,
    metrics: Path = Path("metrics"),
) -> Head:
    """`build` makes the head for an encoder's width. Of several processes, only one returns."""
    hardware, targets = HardwareParams.load(), files.semcor_states.targets
    torch.manual_seed(params.seed)
    head = build(targets.shape[-1]).to(hardware.torch_device())
    accelerate(head, hardware.matmul, frozen=False)
    parts, gold = (
        (files.semcor("train"), files.semcor("dev")),
        files.gold["train"] | files.gold["dev"],
    )

    # A checkpoint serves only the same data, params and code.
    states = [files.summary("glosses"), np.asarray(targets[:: len(targets) // 64 + 1]).tolist()]
    code = [Path(inspect.getfile(SenseHead)).with_name(f"{name}.py") for name in HEAD_CODE]
    code += [Path(inspect.getfile(part)) for part in (Instances, matching_task, fit)]
    data = [states, files.gold, files.glosses.neighbours[:64].tolist()]
    key = content_key(data, head.config(), params.model_dump(), code)

    with live_curve(system) as listener:
        task = matching_task(system, key, head, parts, files.glosses, gold, params)
        curve, best = fit(task, params, listener)
    leave_to_first()
    write_json(metrics / f"curves/{system}.json", curve)
    write_json(metrics / f"training/{system}.json", best)
    return head
