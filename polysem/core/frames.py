"""Results as a pandas frame."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, is_dataclass
from typing import TYPE_CHECKING, Any

from polysem.core import arguments
from polysem.core.errors import PolysemError

if TYPE_CHECKING:
    import pandas as pd


def to_frame(results: Any) -> "pd.DataFrame":
    """A row for each result of any call, or for each row of a `Study`.

    The lists that `stream` and `disambiguate_batch` give are joined, with their number as `item`.
    """
    import pandas as pd

    if hasattr(results, "rows") and hasattr(results, "columns"):
        return pd.DataFrame(list(map(dict, results.rows)), columns=results.columns)
    return pd.DataFrame(list(_rows([results] if is_dataclass(results) else results)))


def _rows(results: Iterable[Any]) -> Iterator[dict[str, Any]]:
    for number, (result, name) in enumerate(arguments.many(results, "results")):
        if isinstance(result, list):
            yield from ({"item": number} | row for row in _rows(result))
        elif isinstance(result, Mapping):
            yield dict(result)
        elif is_dataclass(result) and not isinstance(result, type):
            yield asdict(result)
        else:
            raise PolysemError(f"{name} is a {type(result).__name__}, and no result of polysem's")
