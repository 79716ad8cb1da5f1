"""The one key of cached work, and the revisions that stand in for costly code in it."""

import hashlib
import inspect
import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, PositiveInt

from polysem.core.files import file_sha256
from polysem.core.params import Section


class RevisionParams(Section):
    section = "revision"
    encode: PositiveInt
    train_lm: PositiveInt


def content_key(*parts: Any) -> str:
    """A short name for the whole content of JSON values, params, records, arrays and tensors.

    A path stands for the bytes of its file.
    """
    text = json.dumps(parts, sort_keys=True, default=_content)
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def source_of(*definitions: Any) -> list[Path]:
    """The code of the packages that hold these classes and functions."""
    folders = dict.fromkeys(Path(inspect.getfile(definition)).parent for definition in definitions)
    return [file for folder in folders for file in sorted(folder.glob("*.py"))]


def _content(value: Any) -> Any:
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, Path):
        return file_sha256(value)
    if isinstance(value, BaseModel):
        return value.model_dump()
    if hasattr(value, "detach"):
        return value.detach().cpu().numpy()
    if hasattr(value, "dtype"):
        return [value.dtype.str, value.shape, hashlib.sha256(value.ravel().data).hexdigest()]
    raise TypeError(f"a {type(value).__name__} cannot be part of a key")
