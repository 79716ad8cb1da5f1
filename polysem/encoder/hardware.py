"""Where and how tensors are multiplied. Results agree to rounding, whichever is chosen."""

import os
from typing import Literal

import torch
from pydantic import PositiveInt, model_validator

from polysem.core.errors import PolysemError
from polysem.core.params import Section
from polysem.core.processes import local_rank
from polysem.encoder.linear import Backend


class HardwareParams(Section):
    section = "hardware"
    device: Literal["auto", "cpu", "cuda"]
    matmul: Backend
    processes: PositiveInt = 1  # on each machine
    machines: PositiveInt = 1
    rendezvous: str | None = None

    @model_validator(mode="after")
    def _can_meet(self) -> "HardwareParams":
        if self.machines > 1 and not self.rendezvous:
            raise ValueError("several machines need a rendezvous, as HOST:PORT of DVC's machine")
        return self

    def has_bfloat16(self) -> bool:
        """Whether the CPU multiplies it, at twice the speed of fp32."""
        is_free = self.matmul != "plain" and self.torch_device().type == "cpu"
        return is_free and bool(torch.cpu.get_capabilities().get("avx512_bf16"))

    def torch_device(self) -> torch.device:
        if self.device == "cuda" and not torch.cuda.is_available():
            raise PolysemError("hardware.device is cuda, but torch finds no CUDA device")
        if self.device == "cpu" or not torch.cuda.is_available():
            return torch.device("cpu")
        return torch.device("cuda", local_rank() % torch.cuda.device_count())

    def encoder_device(self) -> torch.device:
        """A frozen encoder also takes Apple's GPU."""
        device = self.torch_device()
        is_free = (self.device, device.type) == ("auto", "cpu") and not os.getenv("POLYSEM_NO_MPS")
        return torch.device("mps") if is_free and torch.backends.mps.is_available() else device
