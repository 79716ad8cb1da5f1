"""The pictures in the studies' report."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from polysem.papers.centerword.weights import POWERS, Bags

RANKS = 15
VERDICTS = {"holds": "tab:blue", "fails": "tab:red", "unclear": "tab:grey"}


def heat_map(axes: Any, table: pd.DataFrame, title: str, **scale: float) -> None:
    image = axes.imshow(table, cmap="Blues", aspect="auto", **scale)
    axes.set_xticks(range(table.shape[1]), table.columns)
    axes.set_yticks(range(table.shape[0]), table.index)
    axes.set(title=title, xlabel=table.columns.name, ylabel=table.index.name)
    for (row, column), value in np.ndenumerate(table):
        colour = "white" if image.norm(value) > 0.6 else "black"
        axes.text(column, row, f"{value:.2f}", ha="center", va="center", color=colour, size=7)


def specificity(found: Mapping[str, Any]) -> Figure:
    cosines = {name: measured["by_sense"] for name, measured in found["cosines"].items()}
    figure = Figure(figsize=(6, 1 + 0.22 * len(found["senses"])), layout="constrained")
    table = pd.DataFrame(cosines, index=found["senses"])
    heat_map(figure.subplots(), table, "Cosine between uses of a sense", vmin=0, vmax=1)
    return figure


def capsule_weights(senses: Sequence[Mapping[str, Any]]) -> Figure:
    table = pd.DataFrame({sense["key"]: sense["weights"] for sense in senses}).T
    figure = Figure(figsize=(8, 1.1 + 0.35 * len(senses)), layout="constrained")
    heat_map(figure.subplots(), table.rename_axis(columns="capsule"), "Mean weight", vmin=0)
    return figure


def weight_spread(sets: Mapping[str, Mapping[str, Bags]]) -> Figure:
    """The share of a context's weight that its heaviest word takes, its second, and so on."""
    figure, panels = _panels(len(sets))
    for axes, (dataset, words) in zip(panels, sets.items(), strict=True):
        for weight in POWERS:
            items = pd.concat(
                pd.DataFrame({"word": w, "context": b.context, "weight": getattr(b, weight)})
                for w, b in words.items()
            )
            contexts = items.groupby(["word", "context"])["weight"]
            shares = (items["weight"] / contexts.transform("sum")).to_numpy()
            ranks = contexts.rank(method="first", ascending=False).to_numpy()
            means = pd.Series(shares).groupby(ranks).sum()[:RANKS] / contexts.ngroups
            axes.plot(means.index, means, marker=".", label=weight)
        axes.set(title=dataset, xlabel="the word's rank by weight", ylabel="mean share")
    panels[0].legend()
    return figure


def grids(settings: pd.DataFrame, rows: str, columns: str) -> Figure:
    """The best train ARI for each pair of values."""
    sets = list(settings.groupby("dataset", sort=False))
    figure, panels = _panels(len(sets))
    for axes, (dataset, scores) in zip(panels, sets, strict=True):
        heat_map(axes, scores.pivot_table("ari", rows, columns, "max"), str(dataset))
    return figure


def learning_curves(runs: pd.DataFrame, plain: Mapping[str, float | None]) -> Figure:
    """`runs` has the columns `size` and `contexts`, and one for each figure.

    Each run is a point, and a line joins the means over seeds. `plain` has the level of tf-idf
    alone for some figures.
    """
    names = [name for name in runs if name not in ("size", "contexts")]
    figure, panels = _panels(len(names))
    for axes, name in zip(panels, names, strict=True):
        for size, size_runs in runs.groupby("size"):
            [line] = axes.plot(size_runs.groupby("contexts")[name].mean(), label=size)
            axes.plot(size_runs["contexts"], size_runs[name], "o", color=line.get_color())
        if (level := plain.get(name)) is not None:
            axes.axhline(level, color="grey", linestyle="--", label="tf-idf alone")
        axes.set(title=name, xlabel="training contexts", xscale="log")
    panels[-1].legend()
    return figure


def training_curves(curves: Mapping[str, Sequence[Mapping[str, float]]]) -> Figure:
    figure, panels = _panels(2)
    for axes, column in zip(panels, ("dev_accuracy", "dev_loss"), strict=True):
        for name, curve in curves.items():
            axes.plot("step", column, data=pd.DataFrame(curve), marker=".", label=name)
        axes.set(title=column.replace("_", " "), xlabel="step")
    panels[0].legend()
    return figure


def claims(judged: Mapping[str, Mapping[str, Any]]) -> Figure:
    """Each claim's difference with its interval, in a panel for each data set."""
    datasets = list(next(iter(judged.values()), {}))
    figure = Figure(figsize=(11, 1 + 0.3 * len(judged)), layout="constrained")
    panels = figure.subplots(1, len(datasets) or 1, sharey=True, squeeze=False)[0]
    for axes, dataset in zip(panels, datasets, strict=False):
        axes.axvline(0, color="black", linewidth=0.8)
        for row, comparison in enumerate(sets[dataset] for sets in judged.values()):
            if colour := VERDICTS.get(comparison["verdict"]):
                axes.hlines(row, comparison["low"], comparison["high"], colour)
                axes.plot(comparison["difference"], row, "o", color=colour)
        axes.set(title=dataset, xlabel="difference in test ARI")
    panels[0].set_yticks(range(len(judged)), [name.replace("_", " ") for name in judged])
    panels[0].invert_yaxis()
    return figure


def _panels(count: int) -> tuple[Figure, Any]:
    figure = Figure(figsize=(3.5 * count, 3.2), layout="constrained")
    return figure, figure.subplots(1, count, squeeze=False)[0]
