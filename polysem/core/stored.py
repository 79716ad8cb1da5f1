"""A stored network: a folder with `config.json` and `weights.safetensors`."""

from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from polysem.core.errors import PolysemError
from polysem.core.files import read_json, whole, write_json

FORMAT = 3  # of a model's manifest. The files of a network are the same in every format


def save_network(folder: Path, network: nn.Module, config: dict[str, Any]) -> None:
    """Weights are stored as fp16, so the model that is scored is the one that can be shipped."""
    state = {name: value.detach().half().cpu() for name, value in network.state_dict().items()}
    with whole(folder / "weights.safetensors") as partial:
        partial.write_bytes(save(state))
    write_json(folder / "config.json", config | {"format": FORMAT})


def load_network(folder: Path) -> tuple[dict[str, Any], dict[str, Tensor]]:
    try:
        config, state = read_json(folder / "config.json"), load_file(folder / "weights.safetensors")
    except (OSError, ValueError, SafetensorError) as error:
        raise PolysemError(f"{folder} holds no whole model: run `dvc repro` ({error})") from None
    if config["format"] > FORMAT:
        raise PolysemError(f"{folder} has a model of format {config['format']}: upgrade polysem")
    return config, state
