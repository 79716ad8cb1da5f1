"""A project's scores as Markdown tables: `python -m polysem.report.tables`."""

from collections.abc import Mapping
from pathlib import Path

from polysem.files import read_json


def table(corner: str, rows: Mapping[str, Mapping[str, object]]) -> str:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    cells = [[corner, *columns]]
    cells += [[name, *(str(row.get(c, "")) for c in columns)] for name, row in rows.items()]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = (" | ".join(c.ljust(w) for c, w in zip(row, widths, strict=True)) for row in cells)
    return "\n".join(f"| {line} |" for line in lines)


def score_tables(metrics: Path) -> dict[str, str]:
    wsi: dict[str, dict[str, str]] = {}
    for dataset, methods in read_json(metrics / "wsi.json").items():
        for method, scores in methods.items():
            wsi.setdefault(method, {})[dataset] = "{train_ari:.3f} / {test_ari:.3f}".format(
                **scores
            )
    return {
        "wsi": table("ARI, train / test", wsi),
        "wsd": table("WSD F1", read_json(metrics / "wsd.json")),
        "wsd_pos": table("F1 on ALL", read_json(metrics / "wsd_pos.json")),
        "raw_text": table("ALL from raw text", {"best": read_json(metrics / "raw_text.json")}),
        "wic": table("WiC accuracy", read_json(metrics / "wic.json")),
    }


if __name__ == "__main__":
    print("", *score_tables(Path("metrics")).values(), sep="\n\n")
