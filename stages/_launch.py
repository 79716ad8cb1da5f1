"""How a stage starts that several processes can share."""

import sys
from collections.abc import Callable

from polysem import processes
from polysem.encoder.hardware import HardwareParams
from stages._main import module_name, run


def run_shared(main: Callable[..., None]) -> None:
    """As `run`, but under `torchrun` if `hardware` asks for more than one process."""

    def start(*arguments: str) -> None:
        p = HardwareParams.load()
        if p.processes * p.machines > 1 and not processes.is_launched():
            command = [sys.executable, "-m", module_name(), *arguments]
            processes.launch(command, p.processes, p.machines, p.rendezvous)
        main(*arguments)

    run(start)
