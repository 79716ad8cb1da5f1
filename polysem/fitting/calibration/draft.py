"""A size's model before its calibration, and its heads' vectors for the stored sets."""

from collections.abc import Container, Mapping
from pathlib import Path

from polysem.core.use import Use
from polysem.core.vectors import Vectors, mean_direction
from polysem.fitting.space.params import SetParams, SizeSpec
from polysem.fitting.space.sets import StoredSets, encoder_data
from polysem.fitting.space.stored import DEFINITION_HEAD, encoder_models
from polysem.fitting.tagging.stored import tagger_parts, tagger_sections
from polysem.model.manifest import (
    OTHER,
    PROJECT_PARTS,
    LanguageSpec,
    Manifest,
    for_language,
    relative_parts,
)
from polysem.model.model import Model
from polysem.text.languages import ENGLISH


def draft_model(name: str, english_side: int, heads: Mapping[str, Path] | None = None) -> Model:
    """`heads` stand in for some encoders' stored ones."""
    size, folder = SizeSpec.named(name), Path("models", name)
    stored = {encoder: encoder_models(encoder) / "head" for encoder in (size.english, size.other)}
    parts = {f"heads/{encoder}": path for encoder, path in {**stored, **(heads or {})}.items()}
    english, other = parts
    parts |= {"definitions": DEFINITION_HEAD, **tagger_parts(size)}
    languages = {
        ENGLISH: LanguageSpec(
            heads=[english, *[other] * size.both_for_english], window=english_side
        ),
        OTHER: LanguageSpec(heads=[other], window=SetParams.load().side),
    }
    paths = relative_parts(parts | PROJECT_PARTS, folder)
    manifest = Manifest(
        kind="sense_space", parts=paths, languages=languages, **tagger_sections(size)
    )
    return Model(name, folder, manifest)


def stored_sets(model: Model, head: str) -> StoredSets:
    return StoredSets.of(encoder_data(head.removeprefix("heads/")), model.head(head).projection)


def stored_vectors(
    model: Model, language: str, name: str, ids: Container[str] | None = None
) -> tuple[list[Use], Vectors]:
    """A stored set's uses, or those with these ids, through the heads that read a language."""
    parts = []
    for head in for_language(model.manifest.languages, language).heads:
        uses, inputs = stored_sets(model, head).load(name, ids)
        parts.append(model.head(head).projection.project(inputs))
    return uses, mean_direction(parts)
