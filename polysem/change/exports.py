"""The results as tables with plain cells, and as figures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from polysem.change.results import NUMBERS, WordChange
from polysem.io.tables import Row
from polysem.report import figures

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SEPARATOR = " | "  # definitions have commas and semicolons
MOST_RANKED = 40  # words in the figure


def word_row(word: WordChange, groups: Sequence[str], is_ordered: bool) -> Row:
    """Without a direction of time, the columns `more_in_GROUP` replace `gained` and `lost`."""
    named = (
        {"gained": word.gained, "lost": word.lost}
        if is_ordered
        else _by_group("more_in", groups, word.more_in)
    )
    return {
        **{name: getattr(word, name) for name in ("word", *NUMBERS, "p", "q", "changed")},
        "between": SEPARATOR.join(word.between or ()),
        "unit": word.unit,
        **_by_group("uses", groups, word.uses),
        **_by_group("found", groups, word.found),
        **{column: SEPARATOR.join(names or ()) for column, names in named.items()},
        "reason": word.reason,
    }


def sense_columns(groups: Sequence[str]) -> list[str]:
    kinds = "count", "share", "example", "source"
    by_group = [column for kind in kinds for column in _by_group(kind, groups, {})]
    return ["word", "sense", "name", "trend", "is_new", *by_group]


def sense_rows(word: WordChange, groups: Sequence[str]) -> Iterator[Row]:
    for sense in word.senses:
        texts = {e["group"]: e["left"] + e["form"] + e["right"] for e in sense.examples}
        yield {
            "word": word.word,
            **{name: getattr(sense, name) for name in ("sense", "name", "trend", "is_new")},
            **_by_group("count", groups, sense.counts),
            **_by_group("share", groups, sense.shares),
            **_by_group("example", groups, texts),
            **_by_group("source", groups, {e["group"]: e["source"] for e in sense.examples}),
        }


def _by_group(kind: str, groups: Sequence[str], values: Mapping[str, Any]) -> Row:
    return {f"{kind}_{group}": values.get(group) for group in groups}


def ranking_figure(words: Sequence[WordChange], title: str) -> "Figure":
    """The first words' `change` with its interval, beside its shuffled value."""
    shown = [word for word in words if word.change is not None][:MOST_RANKED]
    places = range(len(shown))
    change, low, high, shuffled = ([getattr(w, name) for w in shown] for name in NUMBERS[:4])
    with figures.drawing(1 + figures.LINE * len(shown), title) as (figure, axes):
        axes.hlines(places, low, high, color="C0", label="95% interval")
        for is_changed, fill, name in [(True, "C0", "changed"), (False, "white", "not marked")]:
            rows = [n for n in places if shown[n].changed == is_changed]
            axes.plot([change[n] for n in rows], rows, "oC0", markerfacecolor=fill, label=name)
        axes.plot(shuffled, places, "|k", markersize=9, label="shuffled groups")
        axes.set_yticks(places, [figures.label(word.word) for word in shown])
        axes.set(xlabel="Change", ylim=(len(shown), -1))
        axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    return figure


def shares_figure(word: WordChange, groups: Sequence[str]) -> "Figure":
    names = [": ".join(dict.fromkeys(filter(None, (s.sense, s.name)))) for s in word.senses]
    shares = [[sense.shares[group] for sense in word.senses] for group in groups]
    return figures.shares_figure(groups, names, shares, word.word)
