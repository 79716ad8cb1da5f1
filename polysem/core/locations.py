"""Where the project and the data mirror are."""

import os
from pathlib import Path


def project_root() -> Path:
    """The real repository, also from the copy in which `dvc exp run --temp` runs a stage."""
    return Path(os.environ.get("DVC_ROOT") or Path.cwd())


def mirror_dir() -> Path | None:
    """`POLYSEM_MIRROR`, or the mirror that `polysem init` noted, or `../shared/data`."""
    root = project_root()
    note = root / ".mirror"
    default = note.read_text(encoding="utf-8").strip() if note.is_file() else "../shared/data"
    folder = root / Path(os.environ.get("POLYSEM_MIRROR") or default).expanduser()
    return folder.resolve() if folder.is_dir() else None
