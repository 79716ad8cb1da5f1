"""Where an encoder's tagger lies, what it reads, and the sections of a manifest that it fills."""

from pathlib import Path
from typing import Any

from polysem.core.files import read_json
from polysem.disambiguation.mentions import RawTextParams
from polysem.fitting.space.params import ShippedSection, SizeSpec
from polysem.model.manifest import OTHER, TaggerSpec, Tagging, WordThresholds
from polysem.text.languages import ENGLISH

NETWORK, WEIGHTS = "network", "weights.json"


class EntryParams(ShippedSection, RawTextParams):
    section = "raw_text"


class WordParams(ShippedSection, WordThresholds):
    section = "words"


def tagger_folder(encoder: str) -> Path:
    return Path("models/taggers", encoder)


def word_states(encoder: str) -> Path:
    return Path("data/word_states", encoder)


def tagger_parts(size: SizeSpec) -> dict[str, Path]:
    return {f"taggers/{name}": tagger_folder(name) / NETWORK for name in (size.english, size.other)}


def tagger_sections(size: SizeSpec) -> dict[str, Any]:
    encoders = {ENGLISH: size.english, OTHER: size.other}
    fitted = {code: read_json(tagger_folder(name) / WEIGHTS) for code, name in encoders.items()}
    return {
        "taggers": {
            code: TaggerSpec(part=f"taggers/{name}", lemma_weights=fitted[code]["lemmas"])
            for code, name in encoders.items()
        },
        "words": WordThresholds(**WordParams.load().model_dump()),
        "tagging": Tagging(
            head=f"heads/{size.english}",
            raw_text=EntryParams.load().model_dump(),
            entry_weights=fitted[ENGLISH]["entries"],
        ),
    }
