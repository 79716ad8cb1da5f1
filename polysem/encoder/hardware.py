"""Where and how tensors are multiplied. Results agree to rounding, whichever is chosen."""

from typing import Literal

import torch

from polysem.encoder.linear import Backend
from polysem.errors import PolysemError
from polysem.params import Section


class HardwareParams(Section):
    section = "hardware"
    device: Literal["auto", "cpu", "cuda"]
    matmul: Backend

    def torch_device(self) -> torch.device:
        if self.device == "cuda" and not torch.cuda.is_available():
            raise PolysemError("hardware.device is cuda, but torch finds no CUDA device")
        return torch.device("cuda" if self.device != "cpu" and torch.cuda.is_available() else "cpu")
