"""Models of formats 1 and 2, converted as they are loaded. Only `load_model` knows of them.

Both keep their settings in several JSON files, and a variant such as `fast` takes the files that
it lacks from its base. Format 2 is today's sense space. Format 1 has a gloss head for English and
another head for all other languages, which share no space, so it keeps forward passes of its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from polysem.clustering.rules import Rule, WardParams
from polysem.clustering.ward import Tree
from polysem.core.errors import PolysemError
from polysem.core.files import read_json
from polysem.core.keys import content_key
from polysem.core.stored import load_network
from polysem.core.use import Use
from polysem.core.vectors import Vectors, unit
from polysem.dictionaries.lookup import Entry
from polysem.dictionaries.sense import Sense
from polysem.dictionaries.wordnet import SUPERSENSES
from polysem.encoder.states import States
from polysem.heads.inputs import Inputs
from polysem.heads.neighbours import NeighbourParams, neighbour_vectors
from polysem.heads.network import HeadSize, Mlp
from polysem.model.evidence import BOTH, DEFINED, KINDS, LINKED, SHOWN, TRANSLATED, WORDNET, UseRows
from polysem.model.head import Head
from polysem.model.manifest import (
    MANIFEST,
    OTHER,
    Manifest,
    for_language,
    relative_parts,
    shipped_manifest,
)
from polysem.model.match import Match, matches
from polysem.model.model import Model, weights_key
from polysem.model.reading import EvidenceReader, Listing, PreparedEntry
from polysem.model.scorer import Scorer
from polysem.model.splitting import Halves
from polysem.model.tagger import CLASSES, Tag
from polysem.model.wordnet_scorers import MatchingScorer, SpaceScorer, WordNetScorer
from polysem.papers.dece2s.model import WordMatcher
from polysem.text.languages import ENGLISH
from polysem.text.typography import cleaned_use

WORDLESS = ("head", "formless", "formless_topic")
# What format 1 had in its code, and not in its files
WEIGHTS = {"side": 250, "form_share": 0.5, "form_doubt": 3}
RAW_TEXT = {"function_word": 0.95, "closed_class": 0.5, "name": 0.8}
RAW_TEXT |= {"noun_compound": 0.1, "other_phrase": 0.3}
NEIGHBOURS = NeighbourParams(synsets=24, lemmas=3)
NEAREST_EXAMPLES, TREE_CONTEXTS = 3, 1000


def convert(name: str, folder: Path, wordnet: str | Path | None) -> Model:
    files = OlderFiles.of(folder)
    manifest = Manifest(**_english(files), **_shared(files))
    if files.is_first(ENGLISH) or files.is_first(OTHER):
        return FirstFormatModel(name, files, manifest, wordnet)
    return OlderModel(name, files, manifest, wordnet)


@dataclass(frozen=True)
class OlderFiles:
    folder: Path
    base: Path
    project: Path | None  # an exported model has none

    @classmethod
    def of(cls, folder: Path) -> "OlderFiles":
        if (folder / MANIFEST).is_file():
            base = read_json(folder / MANIFEST).get("base", folder.name)
            return cls(folder, folder.with_name(base), None)
        base = folder if folder.name == "models" else folder.parent
        is_model = folder.name in ("models", "fast", "large") and folder.is_dir()
        if not is_model or not (base / "calibration.json").is_file():
            pipeline = "" if folder.name in ("models", "papers") else " shipped/dvc.yaml"
            raise PolysemError(f"{folder} holds no model: run `dvc repro{pipeline}` in the project")
        return cls(folder, base, base.parent)

    def path(self, name: str) -> Path:
        return (self.folder if (self.folder / name).exists() else self.base) / name

    def settings(self, name: str) -> dict[str, Any]:
        if not (path := self.path(f"{name}.json")).is_file():
            raise PolysemError(
                f"{self.folder} holds no whole model: run `dvc repro` in the project"
            )
        return dict(read_json(path))

    def is_first(self, language: str) -> bool:
        """By language, since a variant of format 1 may rest on a base of format 2."""
        return bool(
            self.settings("calibration" if language == ENGLISH else "senses")["format"] == 1
        )

    def heads(self, language: str) -> dict[str, Any]:
        if not self.is_first(language):
            route = self._route(language)
            return {"heads": [f"heads/{n}" for n in route["encoders"]], "window": route["side"]}
        head, file = ("wsd/best", "english") if language == ENGLISH else ("senses", "senses")
        stored = self.settings(file)
        stored = stored if "side" in stored else self._route(language)  # a base of format 2
        return {"heads": [head], "window": stored["side"]}

    def _route(self, language: str) -> dict[str, Any]:
        return dict(for_language(self.settings("space")["routes"], language))

    def tagged_by(self) -> str:
        name = self.settings("calibration").get("tagged_by")
        return f"heads/{name}" if name else "wsd/best"


def _english(files: OlderFiles) -> dict[str, Any]:
    stored = files.settings("calibration")
    raw_text = {key: stored.get("raw_text", RAW_TEXT)[key] for key in RAW_TEXT}
    tagging = {"head": files.tagged_by(), "raw_text": raw_text}
    return {"tagging": tagging | {"entry_weights": stored.get("entry_weights")}}


def _shared(files: OlderFiles) -> dict[str, Any]:
    is_space = not files.is_first(ENGLISH) and not files.is_first(OTHER)
    space = {} if files.is_first(ENGLISH) and files.is_first(OTHER) else files.settings("space")
    codes = space["routes"] if is_space else (ENGLISH, OTHER)
    languages = {code: files.heads(code) for code in codes}
    names = [*(head for spec in languages.values() for head in spec["heads"]), files.tagged_by()]
    parts = {name: files.path(name) for name in [*names, "tagger", "centerword"]}
    parts |= {n: files.path(f"{n}.parquet") for n in ("word_statistics", "context_statistics")}
    if not files.is_first(ENGLISH):
        parts["definitions"] = files.path("space")
    if files.project:
        parts["word_vectors"] = files.path("word_vectors")
        parts["wordnet"] = files.project / "data/raw/wordnet"
    return {
        "kind": "sense_space",
        "parts": relative_parts(parts, files.folder),
        "languages": languages,
        "same_sense": {"within": space.get("within", {}), "across": space.get("across", {})},
        "scoring": {"languages": _weights(files, is_space)},
        "induction": _induction(files),
    }


def _weights(files: OlderFiles, is_space: bool) -> dict[str, Any]:
    """Format 2 has one scorer for English WordNet, and another for all other dictionaries."""
    kinds: dict[str, Any] = {kind: {} for kind in KINDS}
    if not files.is_first(ENGLISH):
        stored = files.settings("calibration")
        scale, prior, none = (
            stored[key] / stored["temperature"] for key in ("scale", "prior", "no_sense")
        )
        weights = {"definition_sense": scale, "log_rank": -prior, "bias": -none}
        kinds[WORDNET] = {"weights": weights, "least": stored["least"] - none}
    if not is_space:
        return {ENGLISH: kinds}
    stored = files.settings("matching")

    def converted(fitted: Any, row: int, topic: float) -> dict[str, Any]:
        names = "bias", "definition", "centre", "spread", "few", "share", "bare"
        weights = dict(zip(names, fitted[0][row], strict=True))
        weights["log_rank"] = -stored["order"] * weights["definition"]
        for name in ("definition", "centre", "spread", "bare"):
            weights |= {f"{name}_word": topic * weights[name], f"{name}_sense": weights.pop(name)}
        return {"weights": weights, "least": fitted[1][row]}

    return {
        code: kinds
        | {LINKED: converted(fitted["stored"], 0, 0)}
        | {
            kind: converted(fitted["text"], row, stored["topic"])
            for kind, row in {TRANSLATED: 0, DEFINED: 0, SHOWN: 1, BOTH: 2}.items()
        }
        for code, fitted in stored["languages"].items()
    }


def _induction(files: OlderFiles) -> dict[str, Any]:
    stored, english = files.settings("induction"), files.settings("english")
    weights = WEIGHTS | {key: x for key, x in stored["weights"].items() if key != "gate"}
    views = {key: weights.pop(key) for key in ("form_share", "form_doubt")}
    # Their own splitters were fitted at a finer grain, and on other features.
    shipped = shipped_manifest().induction
    assert shipped

    def clustering(settings: dict[str, Any], rules: Any, thresholds: str) -> dict[str, Any]:
        return {
            "method": settings.get("for_any_language", "head"),
            "rules": dict.fromkeys(WORDLESS, Rule()) | rules,
            "counts": settings["counts"],
            "ward": WardParams(**settings.get("ward", {})),
            "splitter": shipped.languages[OTHER].splitter,
            "least_cosine": files.settings(thresholds)["thresholds"]["fit"],
        }

    languages = {
        ENGLISH: clustering(english, dict.fromkeys(WORDLESS, english["rule"]), "english"),
        OTHER: clustering(stored, stored["rules"], "senses"),
    }
    methods = {m: {k: x for k, x in powers.items() if x} for m, powers in stored["methods"].items()}
    named = {"methods": methods, "russian": stored["default"], "weights": weights}
    return named | views | {"languages": languages}


class FirstPieceTagger(nn.Module):
    """Both formats have one tagger, for English WordNet. It may lack the flag of names."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        config, state = load_network(folder)
        width, hidden, outputs = config["encoder_width"], config["hidden"], state["layers.2.bias"]
        self.layers = nn.Sequential(
            nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, len(outputs))
        )
        self.load_state_dict(state)

    @torch.no_grad()
    def tag_states(self, states: States, uses: Sequence[Use]) -> list[Tag]:
        firsts = states.tokens[states.starts[states.passage] + states.position]
        logits = self.layers(torch.from_numpy(np.asarray(firsts)).float())
        classes, flags = logits[:, : len(CLASSES)].softmax(-1), logits[:, len(CLASSES) :].sigmoid()
        return [Tag(c, *f) for c, f in zip(classes.tolist(), flags.tolist(), strict=True)]


class OlderModel(Model):
    """Its topics are the definitions' encoder's own states, and WordNet's senses have none."""

    def __init__(
        self, name: str, files: OlderFiles, manifest: Manifest, wordnet: str | Path | None
    ) -> None:
        super().__init__(name, files.folder, manifest, wordnet)
        self._files = files

    @cached_property
    def wordnet_tagger(self) -> FirstPieceTagger:
        return FirstPieceTagger(self.path("tagger"))

    @cached_property
    def topic_width(self) -> int:
        has_topics = self.scores_any_dictionary and self._files.settings("matching")["topic"]
        return self.definitions.head.projection.config["encoder_width"] if has_topics else 0

    def topics(
        self, uses: Sequence[Use], is_kept: bool = False, side: int | None = None
    ) -> Vectors:
        if not self.topic_width:
            return np.zeros((len(uses), 0), np.float32)
        inputs = self.definitions.head.inputs(self.windows(uses, OTHER, side), is_kept)
        target, mean = map(unit, np.hsplit(inputs.float().numpy(), 2))
        return np.hstack([mean, unit(target + mean)])

    def definition_topics(self, definitions: Sequence[Use]) -> Vectors:
        return unit(self.definitions.inputs(definitions).numpy()[:, self.topic_width :])


# Format 1


class FirstFormatModel(OlderModel):
    def lacks(self, feature: str) -> PolysemError:
        return PolysemError(
            f"{self.name} is from before the sense space, and has no {feature}: use another "
            "model, or train it again"
        )

    def limits(self, language: str) -> dict[str, Any]:
        file = "english" if language == ENGLISH else "senses"
        return dict(self._files.settings(file)["thresholds"])

    @cached_property
    def wordnet_scorer(self) -> WordNetScorer:
        if not self._files.is_first(ENGLISH):
            return SpaceScorer(self)
        head, stored = self.head("wsd/best"), self._files.settings("calibration")
        is_gloss_head = read_json(head.folder / "config.json")["kind"] == "gloss_head"
        return (GlossHeadScorer if is_gloss_head else CalibratedMatcher)(self, head, stored)

    @cached_property
    def scorer(self) -> Scorer:
        return NearestExamples(self)

    def _by_language(
        self, uses: Sequence[Use], side: int | None, read: Callable[[str, list[Use]], Vectors]
    ) -> Vectors:
        """One head must read them all, since no other shares its space."""
        language = _shared_language(*(use.language or ENGLISH for use in uses))
        return super()._by_language([replace(use, language=language) for use in uses], side, read)

    def same_sense_logits(self, uses: Sequence[Use], first: str, second: str) -> Vectors:
        if not self._files.is_first(language := _shared_language(first, second)):
            return super().same_sense_logits(uses, language, language)
        if language == ENGLISH:
            vectors = self._comparing_head.vectors(list(map(cleaned_use, uses)))
            slope, intercept = self._files.settings("calibration")["cosine"]
        else:
            vectors, (slope, intercept) = self.vectors(uses), self.limits(language)["cosine"]
        return slope * (vectors[0::2] * vectors[1::2]).sum(1) + intercept

    @cached_property
    def _comparing_head(self) -> Head:
        """A head that has seen WordNet's examples has seen WiC, so another one compares."""
        folder = self.path("wsd/best").parent.with_name("compare")
        return Head(folder) if folder.exists() else self.head("wsd/best")

    def split_chance(self, language: str, halves: Halves) -> float:
        """Uses have one sense unless Ward's first split gains enough over a mean one."""
        if "gates" not in (limits := self.limits(language)):
            return super().split_chance(language, halves)
        some = halves.vectors[:: len(halves.vectors) // (TREE_CONTEXTS + 1) + 1]
        gains, (allowance, least) = Tree(some).gains, limits["gates"][len(some) >= limits["many"]]
        return float((gains[0] - gains.mean()) / (len(some) + allowance) > least)

    def space_fingerprint(self, language: str) -> str:
        return content_key([weights_key(head.folder) for head in self.heads(language)])


def _shared_language(*languages: str) -> str:
    return min(set(languages) - {ENGLISH}, default=ENGLISH)


class GlossHead(WordMatcher):
    """A dot product. A gloss's vector also takes its synset's neighbours and its supersense."""

    def __init__(self, folder: Path) -> None:
        config, state = load_network(folder)
        width, size = config["encoder_width"], HeadSize(**config["size"])
        super().__init__(width, size)
        del self.classifier
        self.has_neighbours = config["knows"]["neighbours"]
        self.gloss_mlp = Mlp((2 + self.has_neighbours) * width, size)
        self.supersenses = nn.Embedding(len(SUPERSENSES), size.width)
        self.load_state_dict(state)

    def match(self, first: Tensor, second: Tensor) -> Tensor:
        return (first * second).sum(-1) / (1 if self.size.scale else self.size.width**0.25)


class CalibratedMatcher(MatchingScorer):
    """P(sense) = softmax((match - prior * log rank) / temperature)."""

    def __init__(self, model: Model, head: Head, calibration: dict[str, Any]) -> None:
        super().__init__(model, head)
        self._prior = read_json(head.folder / "config.json").get("knows", {}).get("prior", 0)
        self._calibration = calibration

    def _match(self, logits: Vectors, entry: Entry) -> Match:
        temperature, none, least = map(self._calibration.get, ("temperature", "no_sense", "least"))
        logits = (logits - self._prior * np.log([s.rank or 1 for s in entry])) / (temperature or 1)
        if none is None or least is None or not temperature:
            return super()._match(logits, entry)
        none, is_sense = none / temperature, np.ones(len(entry), bool)
        return matches(logits - none, np.array([least - none]), is_sense, range(len(entry)))[0]


class GlossHeadScorer(CalibratedMatcher):
    @cached_property
    def _matcher(self) -> GlossHead:
        return GlossHead(self._head.folder).eval()

    def _gloss_key(self, synset: str) -> str:
        facts = self._model.wordnet.synset(synset)
        return f"{facts.lexicographer_file} {super()._gloss_key(synset)} {facts.pointers}"

    def _gloss_vectors(self, synsets: Sequence[str], inputs: Inputs) -> Tensor:
        wordnet, head, parts = self._model.wordnet, self._matcher, [inputs.target(), inputs.mean()]
        if head.has_neighbours:
            found = neighbour_vectors(synsets, wordnet, self._head.encoder, NEIGHBOURS)
            parts.append(torch.from_numpy(found).float())
        files = torch.tensor([wordnet.synset(name).lexicographer_file for name in synsets])
        return head.size.scaled(head.gloss_mlp(torch.cat(parts, -1)) + head.supersenses(files))


class ExamplesOnly(EvidenceReader):
    """Format 1 has no vectors of definitions."""

    def _kinds(self, senses: Sequence[Sense]) -> list[str]:
        return [DEFINED] * len(senses)

    def _definitions(self, listings: Sequence[Listing]) -> list[tuple[Vectors, ...]]:
        def zeros(listing: Listing) -> tuple[Vectors, ...]:
            head = self._model.heads(listing.bare[0].language or ENGLISH)[0]
            return tuple(
                np.zeros((len(listing.senses), n), "f") for n in (head.projection.width, 0, 0)
            )

        return list(map(zeros, listings))


class NearestExamples(Scorer):
    """A sense's logit goes by its nearest examples alone, and no use informs another."""

    _model: FirstFormatModel

    def __init__(self, model: FirstFormatModel) -> None:
        super().__init__(model)
        self.reader = ExamplesOnly(model)

    def _together(
        self, entry: PreparedEntry, rows: UseRows, found: list[Match], uses: Sequence[Use]
    ) -> list[Match]:
        return found

    def _scored(self, entry: PreparedEntry, language: str, uses: UseRows) -> list[Match]:
        is_sense, vectors = entry.is_sense, uses.views[0]
        if is_sense.any() and not entry.evidence.counts.any():
            raise self._model.lacks("vectors of definitions")

        def nearest(examples: UseRows) -> Vectors:
            if not len(examples.cases):
                return np.full(len(vectors), -1, np.float32)
            return np.sort(vectors @ examples.views[0].T)[:, -NEAREST_EXAMPLES:].mean(1)

        limits, same_sense = self._model.limits(language), self._model.manifest.same_sense
        slope = (limits.get("cosine") or same_sense.coefficients(language, language))[0]
        logits = slope * (np.stack(list(map(nearest, entry.examples)), 1) - limits["fit"])
        return matches(logits, np.zeros(len(vectors), np.float32), is_sense, entry.groups)
