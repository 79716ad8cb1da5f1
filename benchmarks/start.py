"""One sentence from the command line, with everything cached, beside importing torch."""

import os
import statistics
import subprocess
import sys
import time

from benchmarks.measure import show_ratio

RUNS = 5
SENTENCE = ["-m", "polysem", "disambiguate", "We moored the canoe on the muddy bank."]
COMMANDS = {
    "import torch": ["-c", "import torch"],
    "default": SENTENCE,
    "fast": [*SENTENCE, "--model", "fast"],
}


def cost(arguments: list[str]) -> tuple[float, float]:
    """Seconds, and megabytes at the peak."""
    start, silent = time.perf_counter(), subprocess.DEVNULL
    job = subprocess.Popen([sys.executable, *arguments], stdout=silent, stderr=silent)
    _, status, usage = os.wait4(job.pid, 0)
    if status:
        sys.exit(f"python {' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    _, *rounds = [
        {name: cost(command) for name, command in COMMANDS.items()} for _ in range(RUNS + 1)
    ]
    seconds = {name: statistics.median(costs[name][0] for costs in rounds) for name in COMMANDS}
    for name, taken in seconds.items():
        print(f"{name:<44}{taken:8.1f} s{rounds[-1][name][1]:8.0f} MB at the peak")
    for name in ("default", "fast"):
        show_ratio(f"{name} / import torch", seconds[name] / seconds["import torch"])


if __name__ == "__main__":
    main()
