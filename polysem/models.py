"""Finding a trained model: one that ships with the package, or a project's own."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from polysem.errors import PolysemError, PolysemWarning
from polysem.files import read_json
from polysem.locations import cache_dir
from polysem.params import read_params
from polysem.weights import FORMAT

SHIPPED = Path(__file__).with_name("pretrained")


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path  # laid out as a project's `models/`
    project: Path | None

    @classmethod
    def find(cls, model: str | Path) -> Self:
        shipped = {path.parent.name: path.parent for path in SHIPPED.glob("*/manifest.json")}
        if isinstance(model, str) and model in shipped:
            return cls(model, shipped[model], None)
        project = Path(model).expanduser().resolve()
        if not (project / "params.yaml").is_file():
            names = ", ".join(sorted(shipped)) or "none here"
            raise PolysemError(
                f"{model} is neither a project's folder nor a shipped model ({names})"
            )
        if is_sample(project):
            message = f"{project} was trained on the sample, so its answers mean nothing"
            warnings.warn(message, PolysemWarning, stacklevel=3)
        return cls(project.name, project / "models", project)

    def settings(self, name: str) -> dict[str, Any]:
        if not (self.folder / name).is_file():
            raise PolysemError(f"{self.folder / name} is missing: run `dvc repro` in the project")
        settings = read_json(self.folder / name)
        if settings["format"] != FORMAT:
            raise PolysemError(
                f"{self.folder / name} has format {settings['format']}: upgrade polysem"
            )
        return dict(settings)

    def wordnet(self) -> Path:
        return self.project / "data/raw/wordnet" if self.project else downloaded("wordnet")


def is_sample(project: Path) -> bool:
    return "sample" in Path(read_params(project / "params.yaml")["download"]["manifest"]).parts


def downloaded(source: str) -> Path:
    """The folder of a public source, which is fetched on first use."""
    from polysem.download.fetch import fetch_source
    from polysem.download.manifest import PUBLIC_SOURCES, read_manifest

    folder = cache_dir() / "data" / source
    if not all((folder / entry.path).is_file() for entry in read_manifest(PUBLIC_SOURCES, source)):
        try:
            fetch_source(PUBLIC_SOURCES, source, folder)
        except PolysemError as error:
            raise PolysemError(f"{source} is not in {folder}, where it belongs: {error}") from None
    return folder
