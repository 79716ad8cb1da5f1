"""One job in several processes under `torchrun`. Without it, there is one and nothing is sent."""

import atexit
import json
import logging
import os
import sys
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

from polysem.core.errors import PolysemError

if TYPE_CHECKING:
    from torch import Tensor
    from torch.nn import Parameter

LONGEST_WAIT = timedelta(hours=12)  # the others wait while the first checks a model on dev


def is_launched() -> bool:
    return "TORCHELASTIC_RUN_ID" in os.environ


def rank() -> int:
    return _setting("RANK", 0)


def local_rank() -> int:
    return _setting("LOCAL_RANK", 0)


def count() -> int:
    return _setting("WORLD_SIZE", 1)


def is_first() -> bool:
    """Only the first process writes results, logs and shows progress."""
    return rank() == 0


def leave_to_first() -> None:
    if not is_first():
        sys.exit()


def launch(
    command: Sequence[str], processes: int, machines: int = 1, rendezvous: str | None = None
) -> NoReturn:
    """Run this machine's share of `command`, and exit as it does."""
    import torch.distributed

    # Windows's builds of torch lack libuv, without which torchrun cannot start.
    if sys.platform == "win32" or not torch.distributed.is_available():
        raise PolysemError(
            "several processes need torchrun, which this platform's torch cannot run: use Linux, "
            "or leave --processes and hardware.processes at 1"
        )
    from torch.distributed.elastic.multiprocessing.errors import ChildFailedError
    from torch.distributed.run import main

    # A process that fails has said why.
    logging.getLogger("torch.distributed.elastic.multiprocessing.api").setLevel(logging.CRITICAL)
    os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) // processes, 1)))
    options = [f"--nnodes={machines}", f"--nproc-per-node={processes}"]
    if machines > 1:  # any other backend deals the ranks out by host name
        options += ["--rdzv-backend=static", f"--rdzv-endpoint={rendezvous}"]
        options += [f"--node-rank={machine_rank(machines)}"]
    else:
        options += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    try:
        main([*options, "--no-python", *command])
    except ChildFailedError:
        sys.exit(1)
    sys.exit()


def machine_rank(machines: int) -> int:
    """0 where DVC runs the stage, since the first process writes its outputs."""
    if "DVC_STAGE" in os.environ:
        return 0
    number = os.environ.get("POLYSEM_MACHINE") or ("1" if machines == 2 else "")
    if not number.isdecimal() or int(number) >= machines:
        raise PolysemError(
            f"set POLYSEM_MACHINE to this machine's own number, from 1 to {machines - 1}: "
            "the one that runs DVC is 0"
        )
    return int(number)


def gather(value: Any) -> list[Any]:
    """Every process's value, in order of rank. It travels as JSON, never as a pickle."""
    if count() == 1:
        return [value]
    import torch

    as_json = json.dumps(value, default=str).encode()
    encoded = torch.frombuffer(bytearray(as_json), dtype=torch.uint8)
    longest = torch.tensor(len(encoded))
    _group().all_reduce(longest, _group().ReduceOp.MAX)
    texts = [encoded.new_empty(int(longest)) for _ in range(count())]
    padded = torch.nn.functional.pad(encoded, (0, int(longest) - len(encoded)), value=32)
    _group().all_gather(texts, padded)
    return [json.loads(text.numpy().tobytes()) for text in texts]


def sum_gradients(parameters: Iterable["Parameter"]) -> None:
    """A parameter that no process has used keeps no gradient, as in a single process."""
    if count() == 1:
        return
    import torch

    listed = list(parameters)
    used = map(any, zip(*gather([p.grad is not None for p in listed]), strict=True))
    waits = []
    for parameter in (p for p, is_used in zip(listed, used, strict=True) if is_used):
        grad: Tensor = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad
        parameter.grad = grad.contiguous()
        waits.append(_group().all_reduce(parameter.grad, async_op=True))
    for work in waits:
        work.wait()


def _setting(name: str, default: int) -> int:
    return int(os.environ[name]) if is_launched() else default


@cache
def _group() -> Any:
    import torch

    has_gpu_each = torch.cuda.device_count() >= _setting("LOCAL_WORLD_SIZE", 1)
    if has_gpu_each:
        torch.cuda.set_device(local_rank())
    backend = "cpu:gloo,cuda:nccl" if has_gpu_each else "gloo"
    torch.distributed.init_process_group(backend, timeout=LONGEST_WAIT)
    atexit.register(torch.distributed.destroy_process_group)
    return torch.distributed
