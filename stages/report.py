"""Plots of the scores and the training curves."""

from pathlib import Path

from polysem.core.files import read_json
from polysem.report.plots import bars, curves
from stages._main import run

OUT = Path("data/report")


def main() -> None:
    wsi, wsd, wic = (read_json(Path(f"metrics/{task}.json")) for task in ("wsi", "wsd", "wic"))
    figures = {
        "wsi": bars(
            {d: {m: s["test_ari"] for m, s in wsi[d].items()} for d in wsi}, "RUSSE, test ARI"
        ),
        "wsd": bars(
            {p: {n: s[p] for n, s in wsd.items() if p in s} for p in ("dev", "ALL")},
            "All-words WSD, F1",
        ),
        "wic": bars(
            {p: {n: s[p] for n, s in wic.items()} for p in ("dev", "test")}, "WiC, accuracy"
        ),
    }
    for path in sorted(Path("metrics/curves").glob("*.json")):
        figures[f"curve_{path.stem}"] = curves(read_json(path), path.stem)
    OUT.mkdir(parents=True, exist_ok=True)
    for name, figure in figures.items():
        figure.savefig(OUT / f"{name}.png")


if __name__ == "__main__":
    run(main)
