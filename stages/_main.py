"""How a stage starts and fails. What this file imports changes no result, so is no dependency."""

import sys
import warnings
from collections.abc import Callable

from polysem.core import processes
from polysem.core.errors import PolysemError, show_warning
from polysem.training.tracking import record_failure


def run(main: Callable[..., None]) -> None:
    """Call `main` with the command's arguments. A cause that the user can fix is one line."""
    # Sharp attention gives gradients under 1e-38, which make Intel processors several times
    # slower and are too small to move a weight. Threads that start later inherit the setting.
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(True)
    warnings.showwarning = show_warning
    try:
        main(*sys.argv[1:])
    except Exception as error:
        record_failure(" ".join([module_name(), *sys.argv[1:]]), error)
        if isinstance(error, PolysemError | OSError):
            sys.exit(f"error: {error}")
        raise


def module_name() -> str:
    spec = sys.modules["__main__"].__spec__
    return spec.name if spec else sys.argv[0]


def run_shared(main: Callable[..., None]) -> None:
    """As `run`, but under `torchrun` if `hardware` asks for more than one process."""

    def start(*arguments: str) -> None:
        from polysem.encoder.hardware import HardwareParams  # imports torch

        p = HardwareParams.load()
        if p.processes * p.machines > 1 and not processes.is_launched():
            command = [sys.executable, "-m", module_name(), *arguments]
            processes.launch(command, p.processes, p.machines, p.rendezvous)
        main(*arguments)

    run(start)
