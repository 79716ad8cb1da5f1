"""Pictures of an experiment's scores and training curves."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.figure import Figure


def bars(groups: Mapping[str, Mapping[str, float]], title: str) -> Figure:
    """One panel for each group, with a labelled bar for each system."""
    figure = Figure(figsize=(4 * len(groups) + 1, 4), layout="constrained")
    panels = figure.subplots(1, len(groups), sharey=True, squeeze=False)[0]
    for axes, (name, scores) in zip(panels, groups.items(), strict=True):
        axes.bar_label(axes.barh(list(scores), list(scores.values())), padding=2)
        axes.margins(x=0.18)
        axes.set_title(name)
    figure.suptitle(title)
    return figure


def curves(points: Sequence[Mapping[str, float]], title: str) -> Figure:
    """One panel for each figure that a training run records."""
    table = pd.DataFrame(list(points)).set_index("step")
    figure = Figure(figsize=(3.6 * table.shape[1], 3.2), layout="constrained")
    for axes, name in zip(figure.subplots(1, table.shape[1]), table.columns, strict=True):
        axes.plot(table.index, table[name], marker="o")
        axes.set(title=name, xlabel="step")
    figure.suptitle(title)
    return figure
