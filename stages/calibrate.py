"""A model's probabilities, of an entry, of a sense and of the same sense, from SemCor dev."""

from pathlib import Path

from polysem.core.files import write_json
from polysem.core.stored import FORMAT
from polysem.disambiguation.mentions import RawTextParams
from polysem.disambiguation.tagger import Tagger
from polysem.encoder.model import EncoderParams
from polysem.papers.dece2s.stored import load_head
from polysem.senses.neighbours import NeighbourParams
from polysem.senses.projection import Projection
from polysem.senses.wsd_files import FAST_STATES, STATES, WsdFiles
from polysem.tuning.calibration import CompareParams, as_in_new_text, fit_cosine, fit_scores
from polysem.tuning.raw_text import fit_weights, judged_documents
from stages._main import run

# For each model: its folder, its states, and the head that compares.
MODELS = [(Path("models"), STATES, "compare"), (Path("models/fast"), FAST_STATES, "wsd/best")]


def main() -> None:
    params = RawTextParams.load()
    for folder, states, comparing in MODELS:
        files, head = WsdFiles(states), load_head(folder / "wsd/best")
        dev, gold = files.semcor("dev"), files.gold["dev"]
        projection = Projection.load(folder / comparing)
        tagger = Tagger.load(folder / "tagger")
        tokenizer = EncoderParams(**files.encoder()).pretrained().tokenizer()
        documents = judged_documents(
            files.uses, gold, files.semcor_states, tagger, tokenizer, files.wordnet
        )
        settings = {
            "format": FORMAT,
            **fit_scores(head, as_in_new_text(files), files, params.missing_sense),
            "cosine": fit_cosine(projection, dev, gold, CompareParams.load()),
            "neighbours": NeighbourParams.load().model_dump(),
            "raw_text": params.model_dump(),
            "entry_weights": fit_weights(documents, files.wordnet).model_dump(),
        }
        write_json(folder / "calibration.json", settings)


if __name__ == "__main__":
    run(main)
