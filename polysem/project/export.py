"""Copying a project's small trained parts into the package."""

import shutil
from pathlib import Path
from typing import Any

from polysem.core.errors import PolysemError
from polysem.core.files import read_json, whole
from polysem.core.keys import content_key
from polysem.core.params import read_params
from polysem.model.loading import is_project, is_sample, load_model
from polysem.model.manifest import MANIFEST, relative_parts
from polysem.model.model import Model

DOWNLOADED = ("wordnet", "word_vectors")  # parts that a shipped model fetches on first use
PIPELINES = (".", "shipped", "studies")
LIMIT_BYTES = 80_000_000


def export(project: Path, folder: Path) -> None:
    """The default size goes into `folder`, and the others beside it, with its name before theirs
    unless that is `default`. A part that several have is stored once.
    """
    models = _sizes(project.resolve())
    if read_params(project / "params.yaml")["word_vectors"]["format"] != "navec":
        raise PolysemError("a shipped model downloads Navec, so word_vectors.format must be navec")
    prefix = "" if folder.name == "default" else f"{folder.name}-"
    targets = {size: folder.with_name(prefix + size) for size in models} | {"default": folder}
    stored: dict[str, Path] = {}  # where each part goes, by its content
    copies: dict[Path, Path] = {}
    manifests = {}
    for size, model in models.items():
        sources = {
            part: model.path(part) for part in model.manifest.parts if part not in DOWNLOADED
        }
        parts = {}
        for part, source in sources.items():
            if not (files := _files(source)):
                raise PolysemError(f"{source} is missing: run `dvc repro shipped/dvc.yaml` first")
            parts[part] = stored.setdefault(
                content_key(files), targets[size] / (part + source.suffix)
            )
            copies |= {parts[part] / file.relative_to(source): file for file in files}
        changes = {
            "parts": relative_parts(parts, targets[size]),
            "dvc_lock": _locked(project.resolve(), [*sources.values(), model.folder / MANIFEST]),
            "scores": _scores(project, size),
        }
        manifests[targets[size]] = model.manifest.model_copy(update=changes)
    if (total := sum(file.stat().st_size for file in copies.values())) > LIMIT_BYTES:
        raise PolysemError(f"the models take {total / 1e6:.1f} MB, over {LIMIT_BYTES / 1e6:.0f} MB")

    for copy, file in copies.items():
        with whole(copy) as partial:
            shutil.copyfile(file, partial)
    for target, manifest in manifests.items():
        if (target / MANIFEST).is_file():
            _keep_only(target, {*copies, target / MANIFEST})
        manifest.write(target)


def _sizes(project: Path) -> dict[str, Model]:
    """The default first, since the others take what they share from it."""
    if not is_project(project) or not (project / "models/default" / MANIFEST).is_file():
        raise PolysemError(
            f"{project} has no model to ship: run `dvc repro shipped/dvc.yaml` first"
        )
    if is_sample(project):
        raise PolysemError("a model that was trained on the sample is not fit to ship")
    folders = sorted(path.parent for path in project.glob(f"models/*/{MANIFEST}"))
    models = {f.name: load_model(f) for f in [project / "models/default", *folders]}
    return {size: model for size, model in models.items() if model.manifest.kind == "sense_space"}


def _files(path: Path) -> list[Path]:
    return [file for file in (path, *sorted(path.rglob("*"))) if file.is_file()]


def _keep_only(folder: Path, files: set[Path]) -> None:
    for file in set(_files(folder)) - files:
        file.unlink()
    for inner in sorted(folder.rglob("*/"), reverse=True):
        if not any(inner.iterdir()):
            inner.rmdir()


def _locked(project: Path, paths: list[Path]) -> dict[str, str]:
    """The hashes of the stages' outputs that hold these paths."""
    locks = filter(Path.exists, (project / pipeline / "dvc.lock" for pipeline in PIPELINES))
    stages = (stage for lock in locks for stage in read_params(lock)["stages"].values())
    outs = {out["path"]: out["md5"] for stage in stages for out in stage["outs"]}
    return {o: md5 for o, md5 in outs.items() if any(p.is_relative_to(project / o) for p in paths)}


def _scores(project: Path, size: str) -> dict[str, Any]:
    def read(file: str) -> dict[str, Any]:
        if not (project / file).is_file():
            raise PolysemError(f"{project / file} is missing: run its pipeline to the end first")
        return dict(read_json(project / file))

    if not (spec := read_params(project / "shipped/params.yaml")["sizes"].get(size)):
        return read(f"studies/metrics/{size}.json")
    scores = {name: read(f"shipped/metrics/{name}.json")[spec["system"]] for name in ("wsd", "wic")}
    if size == "default":
        sets = read("shipped/metrics/wsi.json")
        scores["raw_text"] = read("shipped/metrics/raw_text.json")
        scores["wsi"] = {dataset: methods["shipped"] for dataset, methods in sets.items()}
    return scores
