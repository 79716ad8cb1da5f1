"""What `disambiguate` gives for ELEXIS-WSD and `induce` for AXOLOTL, with their dictionaries."""

import warnings
from pathlib import Path
from typing import Any

from polysem.core.errors import PolysemWarning
from polysem.core.files import write_json
from polysem.core.progress import progress
from polysem.corpus.study import Study
from polysem.datasets.dictionary_sets import axolotl_rows, elexis_files, elexis_uses
from polysem.dictionaries.sense import Sense
from polysem.disambiguation.disambiguator import Disambiguator
from polysem.model.sense_space import SenseSpace
from stages._main import run
from studies.params import DictionaryStudy

ELEXIS, AXOLOTL = Path("data/raw/elexis"), Path("data/raw/axolotl/axolotl.test.ru.gold.tsv")


def elexis(space: SenseSpace, language: str) -> dict[str, Any]:
    model = Disambiguator(space, dictionary=elexis_files(ELEXIS, language)[1])
    uses = list(elexis_uses(ELEXIS, language, "test"))
    results = progress(language, model.disambiguate_uses(uses, language), total=len(uses))
    return {use.id: [r.sense_key, r.score, r.flag] for use, r in zip(uses, results, strict=True)}


def axolotl(space: SenseSpace) -> dict[str, str]:
    """The old senses go by their definitions: their examples are often missing, or proverbs."""
    old, new = (axolotl_rows(AXOLOTL, period) for period in ("old", "new"))
    senses = {(word, r["sense_id"]): r["gloss"] for word, rows in old.items() for r in rows}
    rows = [
        {"word": word, "id": row["usage_id"], "context": row["example"] or ""}
        for word, uses in new.items()
        for row in uses
    ]
    entries = [Sense(*names, definition) for names, definition in senses.items()]
    study = Study(rows, dictionary=entries, language="ru", model=space).induce()
    return {row["id"]: str(row["predict_sense_id"]) for row in study.rows}


def main(size: str) -> None:
    warnings.simplefilter("ignore", PolysemWarning)
    space = SenseSpace(Path("models", size))
    answers = {code: elexis(space, code) for code in DictionaryStudy.load().languages}
    write_json(
        Path(f"data/studies/dictionaries/{size}.json"), answers | {"axolotl": axolotl(space)}
    )


if __name__ == "__main__":
    run(main)
