"""What `polysem induce --model large` gives for RUSSE."""

from pathlib import Path

from polysem.datasets.russe import FILES
from polysem.tuning.shipped_induction import write_shipped
from stages._main import run


def main() -> None:
    data = Path("data/studies")
    folders = dict.fromkeys(FILES, data / "wsi/large.shipped")
    write_shipped(Path("models/large"), data / "large_sets", data / "large_states", folders)


if __name__ == "__main__":
    run(main)
