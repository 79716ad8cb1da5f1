"""Typed sections of `params.yaml`. Each section's class lives beside the code that reads it."""

import sys
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from ruamel.yaml import YAML, YAMLError

from polysem.core.errors import PolysemError

PARAMS_FILE = Path("params.yaml")

# Keys that a released version had, with their successors. Unless null, they override those.
RETIRED = {
    "sense_head.russian_sample": "sense_head.sample",
    "sense_head.neighbours": "space.neighbours",
    "fast_head.neighbours": "space.neighbours",
    "thresholds.pairs": "compare.pairs",
    "large_head.russian_sample": "large_head.sample",
    "large_head.neighbours": "space.neighbours",
}

Share = Annotated[float, Field(ge=0, lt=1)]


class Group(BaseModel):
    """Params that refuse unknown keys and values of another type."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Section(Group):
    """The params under one top-level key."""

    section: ClassVar[str]

    @classmethod
    def load(cls, path: Path = PARAMS_FILE) -> Self:
        try:
            return cls.model_validate(_section(read_params(path), cls.section))
        except ValidationError as error:
            problems = "; ".join(_describe(cls.section, problem) for problem in error.errors())
            raise PolysemError(f"{path}: {problems}") from None


def read_params(path: Path = PARAMS_FILE) -> dict[str, Any]:
    """Parse as YAML 1.2, as DVC does: there `1e-3` is a number."""
    try:
        return dict(YAML(typ="safe").load(path) or {})
    except YAMLError as error:
        raise PolysemError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None


def _section(params: dict[str, Any], wanted: str) -> Any:
    """With the retired keys mapped to their successors."""
    for name, successor in RETIRED.items():
        (section, key), (home, own) = name.split("."), successor.split(".")
        given = params.get(section)
        if isinstance(given, dict) and (value := given.pop(key, None)) is not None:
            params.setdefault(home, {})[own] = value
            if section == wanted:
                print(f"warning: {name} is retired: use {successor}", file=sys.stderr)
    return params.get(wanted, {})


def _describe(section: str, problem: Any) -> str:
    name = ".".join([section, *map(str, problem["loc"])])
    if problem["type"] == "extra_forbidden":
        return f"{name} is not a known param"
    if problem["type"] == "missing":
        return f"{name} is missing"
    return f"{name}: {problem['msg']} (got {problem['input']!r})"
