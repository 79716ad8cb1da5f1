"""A report's figures as files for print. Matplotlib is imported when one is drawn."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import count
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import whole
from polysem.io.places import check_place

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("svg", "png")
WIDTH, MOST_HEIGHT, LINE = 7.0, 60.0, 0.25  # inches
DPI = 200
LONGEST_LABEL, LEGEND_WIDTH, LONGEST_FILE_NAME = 110, 40, 50  # characters
MOST_TICKS = 200
_STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "polysem",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def check_figures(folder: Path | None, figure_format: str = "svg") -> None:
    """Refuse before the work what could not be saved after it."""
    if figure_format not in FORMATS:
        raise PolysemError(f"--figure-format must be svg or png, not {figure_format!r}")
    if folder:
        import_module("matplotlib")  # which a light install lacks
    check_place(folder and folder / f"figure.{figure_format}", [], [])


def file_stems(words: Iterable[str]) -> list[str]:
    """A name for each word's files, which is safe and its own on any file system."""
    stems: dict[str, str] = {}
    for word in words:
        stem = re.sub(r'[\x00-\x20\x7f/\\:*?"<>|.]+', "_", word)[:LONGEST_FILE_NAME]
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        name = next(name for name in names if name.casefold() not in stems)
        stems[name.casefold()] = name
    return list(stems.values())


def save_figure(figure: "Figure", path: Path) -> None:
    """As SVG or PNG, by the extension."""
    from matplotlib import rc_context

    check_place(path, [f".{name}" for name in FORMATS], [])
    is_svg = path.suffix.lower() == ".svg"
    metadata = {"Date": None} if is_svg else None
    with rc_context(_STYLE), whole(path) as partial, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure.savefig(partial, dpi=DPI, bbox_inches="tight", metadata=metadata)
    # An SVG file holds text, which its viewer draws.
    if not is_svg and any("missing from font" in str(warning.message) for warning in caught):
        message = f"{path} has letters that Matplotlib's font lacks: save it as SVG"
        warnings.warn(message, PolysemWarning, stacklevel=2)


@contextmanager
def drawing(height: float, title: str = "") -> Iterator[tuple["Figure", "Axes"]]:
    """A new figure and its axes. Text that is put there within the block is no mathtext."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE):
        figure = Figure(figsize=(WIDTH, min(height, MOST_HEIGHT)))
        axes = figure.add_subplot(title=label(title))
        yield figure, axes


def label(text: str) -> str:
    """On one line, and short."""
    text = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"


def shares_figure(
    groups: Sequence[str], senses: Sequence[str], shares: ArrayLike, title: str = ""
) -> "Figure":
    """A stacked bar for each group. `shares` has a row a group and a column a sense."""
    percents = 100 * np.reshape(shares, (len(groups), len(senses)))
    starts, places = percents.cumsum(1) - percents, np.arange(len(groups))
    with drawing(0.8 + 1.5 * LINE * len(groups), title) as (figure, axes):
        bars = [
            axes.barh(
                places, percents[:, n], left=starts[:, n], color=_colour(n), edgecolor="white"
            )
            for n in range(len(senses))
        ]
        step = len(groups) // MOST_TICKS + 1
        axes.set_yticks(places[::step], [label(group) for group in groups[::step]])
        axes.set(xlim=(0, 100), xlabel="Share of uses, %")
        axes.invert_yaxis()
        _legend(axes, bars, senses)
    return figure


def map_figure(
    points: ArrayLike, senses: Sequence[str], members: ArrayLike, title: str
) -> "Figure":
    """The uses on a plane. `members` has a row for each sense, which marks its uses."""
    x, y = np.asarray(points).T
    with drawing(4.5, title) as (figure, axes):
        dots = [
            axes.scatter(x[rows], y[rows], s=16, color=_colour(n), marker="os^Dv"[n % 5])
            for n, rows in enumerate(np.asarray(members))
        ]
        axes.set(xticks=[], xlabel="First principal component")
        axes.set(yticks=[], ylabel="Second principal component")
        _legend(axes, dots, senses)
    return figure


def _legend(axes: "Axes", marks: Sequence[Any], senses: Sequence[str]) -> None:
    legend = axes.legend(
        marks, ["sense"] * len(marks), loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False
    )
    for text, sense in zip(legend.get_texts(), senses, strict=True):
        # Given at once, a label that starts with _ could be dropped.
        text.set_text(fill(label(sense), LEGEND_WIDTH))


def _colour(number: int) -> Any:
    """Ten strong colours, and then their pale twins."""
    from matplotlib import colormaps

    return colormaps["tab20"]((2 * number + number // 10) % 20)
