"""A size's model before its calibration, and its heads' vectors for the stored sets."""

from collections.abc import Container, Mapping
from pathlib import Path

from polysem.core.use import Use
from polysem.core.vectors import Vectors, mean_direction
from polysem.fitting.space.params import SetParams, SizeSpec
from polysem.fitting.space.sets import DEFINITIONS, StoredSets, encoder_data
from polysem.fitting.space.stored import DEFINITION_HEAD, encoder_models
from polysem.fitting.space.topics import (
    DEFINITION_MAP,
    TABLE,
    TEACHER_MAP,
    TopicParams,
    map_of_head,
)
from polysem.fitting.tagging.stored import tagger_parts, tagger_sections
from polysem.model.manifest import (
    DEFINITION_TOPICS,
    OTHER,
    PROJECT_PARTS,
    TOPIC_TABLE,
    LanguageSpec,
    Manifest,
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


def with_topics(model: Model, size: SizeSpec) -> Model:
    """The maps of a size that has `own_topics` are fitted here, and stored in its folder."""
    maps = {ENGLISH: TEACHER_MAP, OTHER: DEFINITION_MAP}
    for code, encoder in {ENGLISH: size.english, OTHER: size.other}.items():
        if size.own_topics:
            head, maps[code] = model.heads(code)[0].projection, model.folder / "topics" / code
            map_of_head(encoder, head, TopicParams.load()).save(maps[code])
    parts = {f"topics/{code}": path for code, path in maps.items()}
    parts = {TOPIC_TABLE: TABLE, DEFINITION_TOPICS: DEFINITION_MAP} | parts
    languages = {
        code: spec.model_copy(update={"topics": f"topics/{code}"})
        for code, spec in model.manifest.languages.items()
    }
    paths = model.manifest.parts | relative_parts(parts, model.folder)
    model.manifest = model.manifest.model_copy(update={"parts": paths, "languages": languages})
    return model


def remember(model: Model, language: str, name: str, ids: Container[str] | None = None) -> None:
    """Spare the language's encoders a set that the pipeline has stored."""
    readers = {model.head(part): stored_sets(model, part) for part in model.head_parts(language)}
    if (reader := model.topic_heads(language)[1]) not in readers:
        is_shared = reader is model.definitions.head
        readers[reader] = DEFINITIONS if is_shared else TopicParams.load().teacher_sets()
    for head, sets in readers.items():
        head.remember(*sets.load(name, ids))


def stored_sets(model: Model, head: str) -> StoredSets:
    return StoredSets.of(encoder_data(head.removeprefix("heads/")), model.head(head).projection)


def stored_vectors(
    model: Model, language: str, name: str, ids: Container[str] | None = None
) -> tuple[list[Use], Vectors]:
    """A stored set's uses, or those with these ids, through the heads that read a language."""
    parts = []
    for head in model.head_parts(language):
        uses, inputs = stored_sets(model, head).load(name, ids)
        parts.append(model.head(head).projection.project(inputs))
    return uses, mean_direction(parts)
