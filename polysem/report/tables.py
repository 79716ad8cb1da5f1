"""A project's scores as tables. `python -m polysem.report.tables` prints them in Markdown."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from polysem.core.files import read_json

Table = tuple[str, Mapping[str, Mapping[str, object]]]  # the corner's text, and the rows
SCOREBOARD_COLUMNS = ["CoarseWSD", "bts-rnc", "wiki-wiki", "active-dict", "MuCoW", "all"]
WORD_COLUMNS = ["found", "precision", "lemma_and_pos", "needless", "covered", "particle_verbs"]


def markdown(table: Table) -> str:
    corner, rows = table
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    cells = [[corner, *columns], ["---"] * (len(columns) + 1)]
    cells += [[name, *(str(row.get(c, "")) for c in columns)] for name, row in rows.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _in_order(rows: Mapping[str, Any], columns: list[str]) -> dict[str, dict[str, object]]:
    return {name: {c: row.get(c, "") for c in columns} for name, row in rows.items()}


def _ari(sets: Mapping[str, Any], prefix: str = "") -> dict[str, dict[str, str]]:
    rows: dict[str, dict[str, str]] = {}
    for dataset, methods in sets.items():
        for method, scores in methods.items():
            cell = "{train_ari:.3f} / {test_ari:.3f}".format(**scores)
            rows.setdefault(prefix + method, {})[dataset] = cell
    return rows


def score_tables(metrics: Path) -> dict[str, Table]:
    """Those that the root pipeline and `shipped` both have."""
    titles = {"wsd": "WSD F1", "wsd_rarity": "F1 by rarity", "wsd_pos": "F1 on ALL"}
    titles["wic"] = "WiC accuracy"
    tables = {name: (title, read_json(metrics / f"{name}.json")) for name, title in titles.items()}
    return {"wsi": ("ARI, train / test", _ari(read_json(metrics / "wsi.json"))), **tables}


def shipped_tables(metrics: Path) -> dict[str, Table]:
    def read(name: str) -> Any:
        return read_json(metrics / f"{name}.json")

    suites = {path.stem: read_json(path) for path in sorted(metrics.glob("suite/*.json"))}
    sets = {f"{name}, {size}": x for size in suites for name, x in suites[size]["sets"].items()}
    return score_tables(metrics) | {
        "suite": ("Test part", dict(sorted(sets.items()))),
        "homonyms": ("CoarseWSD", {size: found["homonyms"] for size, found in suites.items()}),
        "coarse": ("Coarse senses", {size: found["coarse"] for size, found in suites.items()}),
        "scorers": ("Candidate", read("scorers/default")["accuracy"]),
        "english_wsi": ("English ARI", read("english_wsi")),
        "scoreboard": ("Scoreboard", _in_order(read("scoreboard"), SCOREBOARD_COLUMNS)),
        "learning_curve": ("Examples of a sense", read("learning_curve")),
        "mcl_wic": ("MCL-WiC accuracy", read("mcl_wic")),
        "words": ("Treebank", _in_order(read("words"), WORD_COLUMNS)),
        "raw_text": ("ALL from raw text", {"shipped": read("raw_text")}),
    }


def _ablations(path: Path, ends: str = "") -> dict[str, dict[str, object]]:
    """`ends` chooses the interval, where a variant has it."""

    def difference(figures: Mapping[str, float]) -> str:
        low, high = (figures.get(end + ends, figures[end]) for end in ("low", "high"))
        return f"{figures['difference']:+.1f} ({low:+.1f}, {high:+.1f})"

    return {
        name: {
            "seeds": figures["seeds"],
            "weights": f"{figures['parameters'] / 1e6:.2f}M",
            "dev": figures["dev"]["f1"],
            "dev difference": difference(figures["dev"]),
            "ALL": figures["ALL"]["f1"],
            "ALL difference": difference(figures["ALL"]),
        }
        for name, figures in read_json(path)["variants"].items()
    }


def _claims(path: Path) -> dict[str, dict[str, str]]:
    verdict = "{verdict}: {difference:+.3f} ({low:+.3f}, {high:+.3f})"
    return {
        claim: {
            d: verdict.format(**figures) if "low" in figures else figures["verdict"]
            for d, figures in sets.items()
        }
        for claim, sets in read_json(path).items()
    }


def study_tables(metrics: Path) -> dict[str, Table]:
    studies = (_ari(sets, f"{name}/") for name, sets in read_json(metrics / "wsi.json").items())
    transformers = {p.stem: read_json(p) for p in sorted(metrics.glob("transformers/*.json"))}
    return {
        "tuned_wic": ("WiC, fine-tuned", read_json(metrics / "wic.json")),
        "tuned_wsd": ("SemEval-2007", read_json(metrics / "wsd.json")),
        "full_ablations": (
            "All of SemCor",
            _ablations(metrics / "full_ablations.json", "_with_seeds"),
        ),
        "ablations": ("F1", _ablations(metrics / "ablations.json")),
        "transformers": ("Transformer", transformers),
        "specificity": ("Mean cosine", read_json(metrics / "specificity.json")),
        "claims": ("Claim", _claims(metrics / "claims.json")),
        **{f"levers_{n}": (n, rows) for n, rows in read_json(metrics / "levers.json").items()},
        "casing": ("English encoder", read_json(metrics / "casing.json")),
        "mcl_wic": ("MCL-WiC test", read_json(metrics / "mcl_wic.json")),
        "large": ("The large model", {"test": read_json(metrics / "large.json")}),
        "dictionaries": ("With old definitions", read_json(metrics / "dictionaries.json")),
        "change": ("Spearman", read_json(metrics / "change.json")),
        "wsi": ("ARI, train / test", {name: row for rows in studies for name, row in rows.items()}),
    }


if __name__ == "__main__":
    tables = list(score_tables(Path("metrics")).values())
    if Path("shipped/metrics/wsd.json").exists():
        tables += shipped_tables(Path("shipped/metrics")).values()
    if Path("studies/metrics/claims.json").exists():
        tables += study_tables(Path("studies/metrics")).values()
    print("", *map(markdown, tables), sep="\n\n")
