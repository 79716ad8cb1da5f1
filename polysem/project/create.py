"""A self-contained DVC project: the pipeline, the stages and the library in a git repository."""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from polysem.core.errors import PolysemError, not_installed
from polysem.core.locations import mirror_dir
from polysem.model.loading import is_sample

PACKAGE = Path(__file__).parent.parent
PROJECT_FILES = [
    *("dvc.yaml", "params.yaml", "stages", "presets", "data/sample"),
    *(".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitignore", ".gitattributes"),
    "NOTICE",
]


def template_dir() -> Path:
    """A wheel carries the project's files inside the package; a checkout has them beside it."""
    packed = PACKAGE / "template"
    return packed if packed.is_dir() else PACKAGE.parent


def create_project(
    folder: Path, preset: str | None = None, studies: bool = False, shipped: bool = False
) -> None:
    """`preset` may name several, such as `paper,large`. A later one overrides an earlier.

    A project that exists gets the pipelines that it lacks, and nothing in it changes.
    """
    template = template_dir()
    presets = {path.stem: path for path in sorted((template / "presets").glob("*.yaml"))}
    chosen = [] if preset is None else [name.strip() for name in preset.split(",")]
    if unknown := [name for name in chosen if name not in presets]:
        raise PolysemError(f"there is no preset {unknown[0]!r}; there are {', '.join(presets)}")
    wanted = ["shipped"] * (shipped or studies) + ["studies"] * studies
    pipelines = [name for name in wanted if not (folder / name).exists()]
    is_added = bool(pipelines) and (folder / "stages/write_manifest.py").is_file()
    if is_added and not chosen and is_sample(folder):
        chosen = ["sample"]
    if not is_added and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise PolysemError(f"{folder} exists and is not an empty folder")
    if not shutil.which("git"):
        raise PolysemError("a project needs git, which is not on PATH")
    if missing := [name for name in ("dvc", "mlflow") if not find_spec(name)]:
        raise PolysemError(not_installed(" and ".join(missing)))

    results = shutil.ignore_patterns(
        "__pycache__", "metrics", "data", "predictions", "pictures", "dvc.lock"
    )
    for name in pipelines:
        shutil.copytree(template / name, folder / name, ignore=results)
        _apply(folder / name, chosen)
    if not is_added:
        _copy_root(template, folder)
        _apply(folder, chosen)
        _commit_all(folder)


def _copy_root(template: Path, folder: Path) -> None:
    skipped = shutil.ignore_patterns("__pycache__", "template", "pretrained", "dvc.lock")
    for name, source in [("polysem", PACKAGE), *((n, template / n) for n in PROJECT_FILES)]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, folder / name, ignore=skipped)
        else:
            shutil.copyfile(source, folder / name)
    if mirror := mirror_dir():
        (folder / ".mirror").write_text(f"{mirror}\n", encoding="utf-8")


def _apply(pipeline: Path, presets: list[str]) -> None:
    file, paths = pipeline / "params.yaml", (pipeline / f"presets/{name}.yaml" for name in presets)
    if not (found := list(filter(Path.exists, paths))):
        return
    yaml = YAML()  # keeps the comments
    yaml.representer.add_representer(
        type(None), lambda r, _: r.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    yaml.width = 100
    params = yaml.load(file)
    for preset in found:
        _merge(params, yaml.load(preset))
    yaml.dump(params, file)


def _merge(params: dict[str, Any], overrides: dict[str, Any]) -> None:
    for key, value in overrides.items():
        if isinstance(value, dict) and isinstance(params.get(key), dict):
            _merge(params[key], value)
        else:
            params[key] = value


def _commit_all(folder: Path) -> None:
    def git(*arguments: str, check: bool = True) -> str:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)
        if check and done.returncode:
            raise PolysemError(
                f"git {arguments[0]} failed in {folder}: {' '.join(done.stderr.split())}"
            )
        return done.stdout.strip()

    git("init", "--initial-branch=main")
    # DVC commits each experiment, so the project needs an identity of its own if the user has none.
    for key, value in {"user.name": "polysem", "user.email": "polysem@localhost"}.items():
        if not git("config", key, check=False):
            git("config", key, value)
    git("add", "--all")
    git("commit", "--message=Start a polysem project")
