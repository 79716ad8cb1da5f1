"""Cased English encoders against the uncased one, on slices: for senses, and for names."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from sklearn.metrics import f1_score

from polysem.core.files import write_json
from polysem.core.keys import RevisionParams
from polysem.core.use import Use
from polysem.core.vectors import Vectors, unit
from polysem.datasets.bootstrap import by_sentence, interval
from polysem.datasets.keys import read_keys
from polysem.datasets.masc import manual_map, read_masc
from polysem.datasets.scoring import Keys
from polysem.datasets.uses import read_uses
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import Encoder
from polysem.encoder.states import States
from polysem.encoder.store import store_states
from polysem.fitting.space.params import EncoderSpec, SpaceParams
from polysem.fitting.tagging.training import EncodedWords, TaggerParams, train_tagger
from polysem.fitting.tagging.words import WordSet
from polysem.heads.projection import head_inputs
from stages._main import run
from studies.params import BootstrapParams, CasingParams, overridden

Item = TypeVar("Item")
MASC = Path("data/raw/masc")


def spread(items: Sequence[Item], count: int) -> set[Item]:
    distinct = list(dict.fromkeys(items))
    return set(distinct[:: max(len(distinct) // count, 1)][:count])


def only(words: WordSet, rows: Sequence[int]) -> WordSet:
    return WordSet([words.uses[n] for n in rows], words.labels[list(rows)])


def encoded(encoder: Encoder, name: str, uses: Sequence[Use]) -> dict[Use, torch.Tensor]:
    """Each sentence takes one pass."""
    ordered, folder = sorted(uses, key=lambda use: use.text), Path("data/studies/casing", name)
    store_states(ordered, encoder, RevisionParams.load().encode, folder)
    return dict(zip(ordered, head_inputs(States.load(folder), context=False), strict=True))


def right_senses(
    train: Sequence[Use], test: Sequence[Use], gold: Keys, vectors: dict[Use, Vectors]
) -> dict[str, float]:
    """By the nearest centroid, where training has several senses of the word, a right one too."""
    senses: dict[tuple[str, str | None], dict[str, list[Vectors]]] = defaultdict(dict)
    for use in train:
        senses[use.lemma, use.pos].setdefault(gold[use.id][0], []).append(vectors[use])
    right = {}
    for use in test:
        if len(seen := senses[use.lemma, use.pos]) > 1 and seen.keys() & gold[use.id]:
            cosines = unit(np.array([np.mean(rows, 0) for rows in seen.values()])) @ vectors[use]
            right[use.id] = 100.0 * (list(seen)[cosines.argmax()] in gold[use.id])
    return right


def main() -> None:
    params, bootstrap, semcor = CasingParams.load(), BootstrapParams.load(), WordSet.load("semcor")
    sentences = np.array([use.id for use in semcor.uses])
    is_dev = semcor.column("is_dev") > 0
    train, dev = (
        spread([*sentences[~is_dev]], params.train),
        spread([*sentences[is_dev]], params.dev),
    )
    words = only(semcor, [n for n, name in enumerate(sentences) if name in train or name in dev])
    english = WordSet.load("english")
    names = {
        "SemCor": only(
            words, np.flatnonzero(words.column("is_dev") * (words.column("name") >= 0)).tolist()
        ),
        "UD": only(
            english,
            np.flatnonzero(english.column("is_dev") * (english.column("name") >= 0)).tolist(),
        ),
    }
    wordnet, gold = WordNet(Path("data/raw/wordnet")), read_keys(Path("data/english/semcor.key"))
    known = {sense.key for senses in wordnet.entries.values() for sense in senses}
    masc = list(read_masc(MASC, "dev", manual_map(MASC, known)))
    gold |= {use.id: keys for use, keys in masc}
    kept, tagged = (
        spread([use.text for use, _ in masc], params.dev),
        read_uses(Path("data/english/semcor.parquet")),
    )
    seen = [use for use in tagged if use.id.rpartition(".")[0] in train]
    tests = {
        "SemCor": [use for use in tagged if use.id.rpartition(".")[0] in dev],
        "MASC": [use for use, _ in masc if use.text in kept],
    }
    uses = [*words.uses, *names["UD"].uses, *seen, *tests["SemCor"], *tests["MASC"]]
    scores: dict[str, dict[str, float | str]] = {}
    first: dict[str, dict[str, float]] = {}
    for name, changes in params.encoders.items():
        usual = EncoderSpec.named(SpaceParams.load().teacher).encoder
        encoder = Encoder(overridden(usual, {"token_layers": []} | changes), HardwareParams.load())
        inputs, row = encoded(encoder, name, uses), scores.setdefault(name, {})
        sample = torch.stack([inputs[use] for use in seen]).float()
        mean, deviation = sample.mean(0), sample.std(0).clamp(min=1e-2)
        vectors = {u: ((inputs[u] - mean) / deviation).numpy() for u in uses[len(words.uses) :]}
        for test, tested in tests.items():
            right = right_senses(seen, tested, gold, vectors)
            gains = {key: x - first.setdefault(test, right)[key] for key, x in right.items()}
            gain = (
                interval(*by_sentence(gains), bootstrap.resamples, bootstrap.seed)
                if gains
                else [0] * 3
            )
            row[f"senses, {test}"] = round(sum(right.values()) / max(len(right), 1), 1)
            row[f"gain, {test}"] = "{:+.1f} ({:+.1f}, {:+.1f})".format(*gain)
        data = EncodedWords(words, torch.stack([inputs[use] for use in words.uses]))
        tagger = train_tagger(f"casing_{name}", data, TaggerParams.load(), None)
        for test, judged in names.items():
            tags = tagger.tag(torch.stack([inputs[use] for use in judged.uses]), judged.uses)
            score = f1_score(
                judged.column("name"), [tag.name > 0.5 for tag in tags], zero_division=0
            )
            row[f"names, {test}"] = round(100 * score, 1)
    write_json(Path("studies/metrics/casing.json"), scores)


if __name__ == "__main__":
    run(main)
