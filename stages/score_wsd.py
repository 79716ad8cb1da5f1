"""F1 of every system on SemCor dev, the five all-words sets, and ALL, also by part of speech."""

from pathlib import Path

from polysem.disambiguation.scoring import f1
from polysem.disambiguation.sets import source_set
from polysem.files import write_json
from polysem.formats.keys import read_keys
from polysem.formats.uses import read_uses
from polysem.formats.wordnet import POS_FILES
from stages._main import run


def main() -> None:
    uses = read_uses(Path("data/english/all_words.parquet"))
    dev, labels = (
        read_keys(Path("data/split/dev.key")),
        read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt")),
    )
    gold = {use.id: labels[use.id] for use in uses}
    sets = {
        name: {i: gold[i] for i in gold if source_set(i) == name}
        for name in dict.fromkeys(map(source_set, gold))
    }
    classes = {
        name: {u.id: gold[u.id] for u in uses if u.pos == pos} for pos, name in POS_FILES.items()
    }

    scores, by_pos = {}, {}
    for path in sorted(Path("data/predictions/wsd").glob("*.ALL.key")):
        system = path.name.partition(".")[0]
        answers = read_keys(path) | read_keys(Path(f"data/dev/wsd/{system}.key"))
        parts = {"dev": dev, **sets, "ALL": gold}
        scores[system] = {name: round(f1(part, answers), 1) for name, part in parts.items()}
        by_pos[system] = {
            name: round(f1(part, answers), 1) for name, part in classes.items() if part
        }
    write_json(Path("metrics/wsd.json"), scores)
    write_json(Path("metrics/wsd_pos.json"), by_pos)


if __name__ == "__main__":
    run(main)
