"""Copying a project's small trained parts into the package."""

import shutil
from pathlib import Path

from polysem.errors import PolysemError
from polysem.files import read_json, write_json
from polysem.models import is_sample
from polysem.params import read_params
from polysem.weights import FORMAT

PARTS = [
    *("wsd/best", "tagger", "calibration.json"),
    *("centerword", "word_statistics.parquet", "context_statistics.parquet", "induction.json"),
]
LIMIT_BYTES = 30_000_000


def export(project: Path, folder: Path) -> None:
    """The manifest names the `dvc.lock` hashes and the scores that the parts came from."""
    sources = [project / "models" / part for part in PARTS]
    if missing := [path for path in [*sources, project / "dvc.lock"] if not path.exists()]:
        raise PolysemError(f"{missing[0]} is missing: run `dvc repro` first")
    if is_sample(project):
        raise PolysemError("a model that was trained on the sample is not fit to ship")
    if read_params(project / "params.yaml")["word_vectors"]["format"] != "navec":
        raise PolysemError("a shipped model downloads Navec, so word_vectors.format must be navec")
    files = [f for path in sources for f in (path.iterdir() if path.is_dir() else [path])]
    if (size := sum(file.stat().st_size for file in files)) > LIMIT_BYTES:
        raise PolysemError(f"the models take {size / 1e6:.0f} MB, over {LIMIT_BYTES / 1e6:.0f} MB")

    for file in files:
        target = folder / file.relative_to(project / "models")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
    stages = read_params(project / "dvc.lock")["stages"].values()
    hashes = {out["path"]: out["md5"] for stage in stages for out in stage["outs"]}
    wsi, wsd, raw = (read_json(project / f"metrics/{n}.json") for n in ("wsi", "wsd", "raw_text"))
    manifest = {
        "format": FORMAT,
        "dvc_lock": {f"models/{part}": hashes[f"models/{part}"] for part in PARTS},
        "scores": {
            "wsd": wsd["best"],
            "raw_text": raw,
            "wic": read_json(project / "metrics/wic.json")["shipped"],
            "wsi": {dataset: methods["shipped"] for dataset, methods in wsi.items()},
        },
    }
    write_json(folder / "manifest.json", manifest)
