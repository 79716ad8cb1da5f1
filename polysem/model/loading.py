"""Finding and loading a model: one that ships with the package, or a project's own."""

import warnings
from os import PathLike
from pathlib import Path

from pydantic import ValidationError

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import read_json
from polysem.core.params import read_params
from polysem.core.stored import FORMAT
from polysem.model.manifest import MANIFEST, SHIPPED, Manifest
from polysem.model.model import Model

PROJECT_MODELS = ("default", "papers")  # in `models/`: a project answers with the first it has


def load_model(model: str | Path, wordnet: str | Path | None = None) -> Model:
    """`model` is a shipped model's name, a project's folder, or the folder of one of its models."""
    name, folder = _find(model)
    try:
        stored = read_json(folder / MANIFEST) if (folder / MANIFEST).is_file() else {"format": 0}
        if stored["format"] > FORMAT:
            raise PolysemError(
                f"{folder} has a model of format {stored['format']}: upgrade polysem"
            )
        if stored["format"] == FORMAT:
            return Model(name, folder, Manifest(**stored), wordnet)
    except (ValueError, KeyError, TypeError) as error:
        cause = error.errors()[0]["loc"] if isinstance(error, ValidationError) else error
        raise PolysemError(
            f"{folder / MANIFEST} is damaged ({cause}): run the pipeline that made it again"
        ) from None
    from polysem.model.older_formats import convert  # imports torch

    return convert(name, folder, wordnet)


def is_project(folder: Path) -> bool:
    return (folder / "params.yaml").is_file()


def is_sample(project: Path) -> bool:
    return "sample" in Path(read_params(project / "params.yaml")["download"]["manifest"]).parts


def _find(model: str | Path) -> tuple[str, Path]:
    if not isinstance(model, str | PathLike):
        raise PolysemError(f"model must be a name or a folder's path, not {model!r}")
    shipped = {path.parent.name: path.parent for path in SHIPPED.glob(f"*/{MANIFEST}")}
    if isinstance(model, str) and model in shipped:
        return model, shipped[model]
    path = Path(model).expanduser().resolve()
    if is_project(path):
        found = (path / "models" / name for name in PROJECT_MODELS)
        project, name = path, path.name
        folder = next((f for f in found if (f / MANIFEST).is_file()), path / "models")
    elif path.name == "models" and is_project(path.parent):  # where an older format lies
        project, name, folder = path.parent, path.parent.name, path
    elif path.parent.name == "models" and is_project(project := path.parent.parent):
        name, folder = f"{project.name}/{path.name}", path
    elif (path / MANIFEST).is_file():
        return path.name, path
    else:
        names = ", ".join(sorted(shipped)) or "none here"
        raise PolysemError(f"{model} is neither a project's folder nor a shipped model ({names})")
    if is_sample(project):
        message = f"{project} was trained on the sample, so its answers mean nothing"
        warnings.warn(message, PolysemWarning, stacklevel=4)
    return name, folder
