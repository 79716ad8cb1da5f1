"""Copying a project's small trained parts into the package."""

import shutil
from pathlib import Path
from typing import Any

from polysem.core.errors import PolysemError
from polysem.core.files import read_json, whole, write_json
from polysem.core.params import read_params
from polysem.core.stored import FORMAT, SPACE_FORMAT
from polysem.senses.models import is_sample

SHARED = ["centerword", "word_statistics.parquet", "context_statistics.parquet"]
SIZE = ["heads", "space.json", "calibration.json", "english.json", "senses.json", "matching.json"]
# By folder under `models/`. A variant takes what it lacks from the first.
PARTS = {
    "": [*SIZE, "space", "tagger", "induction.json", *SHARED],
    "fast": [*SIZE, "tagger"],
    "large": [*SIZE, "induction.json"],
}
_ENGLISH, _RUSSIAN = (
    ["wsd/best", "tagger", "calibration.json"],
    ["senses", "senses.json", "induction.json"],
)
FIRST_FORMAT = {
    "": [*_ENGLISH, "compare", "english.json", *_RUSSIAN, *SHARED],
    "fast": _ENGLISH,
    "large": _RUSSIAN,
}
OPTIONAL = {"compare", "english.json", "senses", "senses.json"}  # an older pipeline lacks them
LIMIT_BYTES = 80_000_000


def export(project: Path, folder: Path) -> None:
    """`fast` and `large` go beside `folder`, if the project has them, with its name before theirs
    unless that is `default`. A manifest names the locked hashes and the scores of its parts.
    """
    models = project / "models"
    variants = [name for name in PARTS if (models / name).is_dir() or not name]
    is_first_format = (models / "wsd/best").exists() and not (models / "space").exists()
    listed = FIRST_FORMAT if is_first_format else PARTS
    parts = {name: [models / name / p for p in listed[name]] for name in variants}
    if is_first_format:
        parts[""] = [path for path in parts[""] if path.exists() or path.name not in OPTIONAL]
    needed = [*(path for paths in parts.values() for path in paths), project / "dvc.lock"]
    if missing := [path for path in needed if not path.exists()]:
        raise PolysemError(f"{missing[0]} is missing: run `dvc repro` first")
    if is_sample(project):
        raise PolysemError("a model that was trained on the sample is not fit to ship")
    if read_params(project / "params.yaml")["word_vectors"]["format"] != "navec":
        raise PolysemError("a shipped model downloads Navec, so word_vectors.format must be navec")
    if (size := sum(file.stat().st_size for file in _files(needed[:-1]))) > LIMIT_BYTES:
        raise PolysemError(f"the models take {size / 1e6:.1f} MB, over {LIMIT_BYTES / 1e6:.0f} MB")

    locks = [path for path in (project / "dvc.lock", project / "studies/dvc.lock") if path.exists()]
    stages = [stage for lock in locks for stage in read_params(lock)["stages"].values()]
    hashes = {out["path"]: out["md5"] for stage in stages for out in stage["outs"]}
    for name, paths in parts.items():
        prefix = "" if folder.name == "default" else f"{folder.name}-"
        target = folder.with_name(prefix + name) if name else folder
        names = [path.relative_to(project).as_posix() for path in paths]
        manifest = {
            "format": FORMAT if is_first_format else SPACE_FORMAT,
            **({"base": folder.name} if name else {}),
            "dvc_lock": {path: hashes[path] for path in names if path in hashes},
            "scores": _scores(project, name),
        }
        earlier = _files([target]) if (target / "manifest.json").is_file() else []
        copies = {target / file.relative_to(models / name): file for file in _files(paths)}
        for copy, file in copies.items():
            with whole(copy) as partial:
                shutil.copyfile(file, partial)
        for file in set(earlier) - {*copies, target / "manifest.json"}:
            file.unlink()
        for inner in sorted(target.rglob("*/"), reverse=True):
            if not any(inner.iterdir()):
                inner.rmdir()
        write_json(target / "manifest.json", manifest)


def _files(paths: list[Path]) -> list[Path]:
    return [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]


def _scores(project: Path, variant: str) -> dict[str, Any]:
    if variant == "large" and (project / "studies/metrics/large.json").exists():
        return dict(read_json(project / "studies/metrics/large.json"))
    if variant == "large":
        sets = read_json(project / "studies/metrics/wsi.json")["large"]
        return {"wsi": {dataset: methods["shipped"] for dataset, methods in sets.items()}}
    wsi, wsd, wic, raw = (
        read_json(project / f"metrics/{name}.json") for name in ("wsi", "wsd", "wic", "raw_text")
    )
    if variant:
        return {"wsd": wsd[variant], "wic": wic[variant]}
    shipped = {dataset: methods["shipped"] for dataset, methods in wsi.items()}
    own = wsd.get("shipped") or wsd["best"]  # an older pipeline has only the second
    return {"wsd": own, "raw_text": raw, "wic": wic["shipped"], "wsi": shipped}
