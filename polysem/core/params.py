"""Typed sections of a `params.yaml`. Each section's class lives beside the code that reads it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from ruamel.yaml import YAML, YAMLError

from polysem.core.errors import PolysemError

PARAMS_FILE = Path("params.yaml")

Share = Annotated[float, Field(ge=0, lt=1)]
Params = TypeVar("Params", bound="Group")


class Group(BaseModel):
    """Params that refuse unknown keys and values of another type."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Section(Group):
    """The params under one top-level key of a pipeline's file."""

    section: ClassVar[str]
    file: ClassVar[Path] = PARAMS_FILE

    @classmethod
    def load(cls) -> Self:
        return checked(cls, read_params(cls.file).get(cls.section, {}), cls.file, cls.section)


def checked(kind: type[Params], values: Any, file: Path, name: str) -> Params:
    """The values that stand under `name` in `file`, or an error that names each bad key."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        problems = "; ".join(_describe(name, problem) for problem in error.errors())
        raise PolysemError(f"{file}: {problems}") from None


def check_sections(sections: Sequence[type[Section]], tables: Sequence[str] = ()) -> None:
    """Refuse a file that holds anything but valid values of these sections, and `tables`."""
    file = sections[0].file
    if unknown := set(read_params(file)) - {*tables, *(section.section for section in sections)}:
        raise PolysemError(f"{file}: {', '.join(sorted(unknown))} is not a known section")
    for section in sections:
        section.load()


def read_params(path: Path = PARAMS_FILE) -> dict[str, Any]:
    """Parse as YAML 1.2, as DVC does: there `1e-3` is a number."""
    try:
        return dict(YAML(typ="safe").load(path) or {})
    except YAMLError as error:
        raise PolysemError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None


def _describe(section: str, problem: Any) -> str:
    name = ".".join([section, *map(str, problem["loc"])])
    if problem["type"] == "extra_forbidden":
        return f"{name} is not a known param"
    if problem["type"] == "missing":
        return f"{name} is missing"
    return f"{name}: {problem['msg']} (got {problem['input']!r})"
