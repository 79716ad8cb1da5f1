"""Checks of what programs pass to the API. Each error names the argument and the cause."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral, Real
from typing import Any, Literal

from polysem.core.errors import PolysemError
from polysem.core.use import Use

Grain = Literal["coarse", "fine"]  # how finely senses are told apart
COARSE: Grain = "coarse"
FINE: Grain = "fine"


def text(value: Any, name: str) -> str:
    if isinstance(value, str):
        return value
    if is_missing(value):
        raise PolysemError(f"{name} is missing ({value!r}): drop or fill the empty rows first")
    hint = ": give its items one by one, or to a method that takes many" * _is_many(value)
    raise PolysemError(f"{name} must be a string, not {type(value).__name__}{hint}")


def word(value: Any, name: str = "word") -> str:
    if not text(value, name).strip():
        raise PolysemError(f"{name} is empty")
    return str(value).strip()


def many(values: Any, name: str) -> Iterator[tuple[Any, str]]:
    """Each item of a list, a pandas column or the like, with its name for a message."""
    if hasattr(values, "columns") or isinstance(values, Mapping):
        raise PolysemError(f"{name} is a whole {type(values).__name__}: give one column")
    if not _is_many(values):
        kind = "string" if isinstance(values, str) else type(values).__name__
        raise PolysemError(f"{name} must be a list or the like, not one {kind}: put it in a list")
    return ((value, f"{name}[{number}]") for number, value in enumerate(values))


def texts(values: Any, name: str) -> Iterator[str]:
    return (text(*item) for item in many(values, name))


def whole_number(value: Any, name: str, least: int) -> int | None:
    """None for a missing one. A pandas column with gaps holds floats."""
    if is_missing(value):
        return None
    if not isinstance(value, Real) or isinstance(value, bool) or value % 1:
        raise PolysemError(f"{name} must be a whole number, not {value!r}")
    if value < least:
        raise PolysemError(f"{name} must be at least {least}, not {value}")
    return int(float(value))


def grain(value: Any) -> Grain:
    if (name := text(value, "grain").strip().lower()) not in (COARSE, FINE):
        raise PolysemError(f"grain must be {COARSE} or {FINE}, not {value!r}")
    return COARSE if name == COARSE else FINE


def use(value: Any, name: str) -> Use:
    if not isinstance(value, Use):
        raise PolysemError(f"{name} must be a polysem.Use, not {type(value).__name__}")
    size, span = len(text(value.text, f"{name}.text")), (value.start, value.end)
    text(value.lemma, f"{name}.lemma")
    if not all(isinstance(n, Integral) for n in span) or not 0 <= span[0] <= span[1] <= size:
        raise PolysemError(f"{name} has the span {span}, which is not within its {size} characters")
    return value


def items(value: Any, name: str, parts: str) -> list[Any]:
    """A tuple of as many items as `parts` names."""
    found = list(value) if _is_many(value) else []
    if len(found) != len(parts.split(",")):
        raise PolysemError(f"{name} must be a tuple ({parts})")
    return found


def pairs(values: Any) -> Iterator[tuple[Use, Use]]:
    def pair(value: Any, name: str) -> tuple[Use, Use]:
        first, second = items(value, name, "Use, Use")
        return use(first, f"{name}[0]"), use(second, f"{name}[1]")

    return (pair(*item) for item in many(values, "pairs"))


def is_missing(value: Any) -> bool:
    """None, NaN, or pandas's NA."""
    is_nan = isinstance(value, Real) and value != value
    return value is None or is_nan or type(value).__name__ == "NAType"


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)
