"""Finding a trained model: one that ships with the package, or a project's own."""

import warnings
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import read_json
from polysem.core.params import read_params
from polysem.core.stored import FORMAT, SPACE_FORMAT
from polysem.download.fetch import downloaded

SHIPPED = Path(__file__).parent.with_name("pretrained")
VARIANTS = ("fast", "large")  # folders in a project's `models/`


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path  # laid out as a project's `models/`
    project: Path | None
    base: Path | None = None  # has the parts that a variant such as `fast` lacks

    @classmethod
    def find(cls, model: str | Path) -> Self:
        if not isinstance(model, str | PathLike):
            raise PolysemError(f"model must be a name or a folder's path, not {model!r}")
        shipped = {path.parent.name: path.parent for path in SHIPPED.glob("*/manifest.json")}
        if isinstance(model, str) and model in shipped:
            base = read_json(shipped[model] / "manifest.json").get("base")
            return cls(model, shipped[model], None, SHIPPED / base if base else None)
        path = Path(model).expanduser().resolve()
        is_variant = path.name in VARIANTS and path.parent.name == "models" and path.is_dir()
        project = path.parent.parent if is_variant else path
        if not (project / "params.yaml").is_file():
            names = ", ".join(sorted(shipped)) or "none here"
            raise PolysemError(
                f"{model} is neither a project's folder nor a shipped model ({names})"
            )
        if is_sample(project):
            message = f"{project} was trained on the sample, so its answers mean nothing"
            warnings.warn(message, PolysemWarning, stacklevel=3)
        if is_variant:
            return cls(f"{project.name}/{path.name}", path, project, path.parent)
        return cls(project.name, project / "models", project)

    def home_of(self, part: str) -> Path:
        """The folder that holds a part, and the parts that go with it."""
        return self.base if self.base and not (self.folder / part).exists() else self.folder

    def path(self, part: str) -> Path:
        return self.home_of(part) / part

    def settings(self, name: str) -> dict[str, Any]:
        if not (path := self.path(name)).is_file():
            raise PolysemError(f"{path} is missing: run `dvc repro` in the project")
        if (settings := read_json(path))["format"] not in (FORMAT, SPACE_FORMAT):
            raise PolysemError(f"{path} has format {settings['format']}: upgrade polysem")
        return dict(settings)

    def wordnet(self) -> Path:
        return self.project / "data/raw/wordnet" if self.project else downloaded("wordnet")


def is_sample(project: Path) -> bool:
    return "sample" in Path(read_params(project / "params.yaml")["download"]["manifest"]).parts
