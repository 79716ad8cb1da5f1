"""Cached work serves only the very inputs and params that made it."""

import copy
from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest
import torch

from polysem.core.files import read_json
from polysem.core.keys import content_key
from polysem.core.use import Use
from polysem.encoder import store
from polysem.encoder.pretrained import Pretrained
from polysem.encoder.states import States
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import SpaceParams
from polysem.fitting.space.training import train_space
from polysem.fitting.tagging.training import EncodedWords, TaggerParams, tagging_task
from polysem.fitting.tagging.words import Label, WordSet
from polysem.model.tagger import Tagger
from polysem.papers.centerword.training import CONTEXTS, LmParams, guessing_task, new_model
from polysem.papers.centerword.transformer import TransformerParams
from polysem.papers.dece2s.files import WsdFiles
from polysem.papers.dece2s.instances import Instances
from polysem.papers.dece2s.model import CapsuleParams, DecE2S
from polysem.papers.dece2s.training import MatchingParams, matching_task
from polysem.training import loop


def changed(value):
    """The least change: one number of an array, in its last row."""
    if isinstance(value, torch.Tensor):
        return torch.from_numpy(changed(value.numpy()))
    if isinstance(value, np.ndarray):
        other = np.array(value)
        other.flat[-1] += 1
        return other
    if isinstance(value, list):
        return [*value[:-1], changed(value[-1])]
    if value is None:
        return 2
    if isinstance(value, bool):
        return not value
    return value / 2 + 0.01 if isinstance(value, float) else value + 1


def variants(params, skipped=()):
    values = params.model_dump(exclude=set(skipped))
    return [params.model_copy(update={name: changed(value)}) for name, value in values.items()]


def assert_distinct(keys):
    assert len(keys) > 1
    assert [number for number, key in enumerate(keys) if key in keys[:number]] == []


def test_a_key_covers_content_and_not_place(tmp_path):
    for name, text in {"a": "x", "b": "x", "c": "y"}.items():
        (tmp_path / name).write_text(text)
    assert content_key(tmp_path / "a") == content_key(tmp_path / "b") != content_key(tmp_path / "c")
    zeros = np.zeros((300, 300), np.float32)
    arrays = [zeros, changed(zeros), zeros.reshape(-1), zeros.view(np.int32)]
    assert_distinct([content_key(array) for array in arrays])
    assert content_key(zeros.T) == content_key(torch.zeros(300, 300))
    with pytest.raises(TypeError):
        content_key({1, 2})


def test_every_input_and_param_of_a_head_changes_its_key(project, monkeypatch, tmp_path):
    monkeypatch.chdir(project)
    usual, params, capsule = WsdFiles(), MatchingParams.load(), CapsuleParams.load()
    glosses, states = usual.glosses, usual.semcor_states

    def key(params=params, capsule=capsule, **parts):
        files = copy.copy(usual)
        vars(files).update(parts)
        torch.manual_seed(params.seed)
        head = DecE2S(states.targets.shape[-1], params.size(), capsule)
        with monkeypatch.context() as patch:  # as if the change lay outside the measured sample
            patch.setattr(Instances, "score", lambda *_: None)
            task = matching_task("head", head, *map(files.semcor, ("train", "dev")), params)
        return task.key(params)

    def other_states(states):
        return [
            replace(states, **{f.name: changed(getattr(states, f.name))}) for f in fields(States)
        ]

    def other_glosses(**parts):
        other = copy.copy(glosses)
        vars(other).update(parts)
        return other

    keys = [key(), *map(key, variants(params)), *(key(capsule=c) for c in variants(capsule))]
    keys += [key(semcor_states=other) for other in other_states(states)]
    keys += [key(glosses=other_glosses(states=other)) for other in other_states(glosses.states)]
    keys.append(key(uses=usual.uses[::-1]))
    for part, gold in usual.gold.items():
        keys.append(key(gold=usual.gold | {part: gold | {max(gold): ["other%1:00:00::"]}}))
    assert key() == keys[0]
    (tmp_path / "model.py").write_text("# another source")
    monkeypatch.setattr("polysem.training.loop.source_of", lambda *_: [tmp_path / "model.py"])
    assert_distinct([*keys, key()])


def test_a_checkpoint_s_key_covers_the_code_of_every_layer(shipped_project, monkeypatch):
    tasks = []
    monkeypatch.chdir(shipped_project)
    monkeypatch.setattr(loop, "fit", lambda task, *_: tasks.append(task))
    train_space(SpaceParams.load(), EnglishLabels(), None)
    params, parts = MatchingParams.load(), map(WsdFiles().semcor, ("train", "dev"))
    tasks.append(
        matching_task("", DecE2S(384, params.size(), CapsuleParams.load()), *parts, params)
    )
    space, dece2s = ({f"{f.parent.name}/{f.name}" for f in task.code()} for task in tasks)
    shared = {"heads/network.py", "heads/inputs.py", "heads/candidates.py", "training/loop.py"}
    assert shared | {"heads/projection.py", "space/wordnet_side.py", "space/training.py"} <= space
    assert shared | {"dece2s/model.py", "dece2s/instances.py"} <= dece2s


def test_every_input_and_param_of_the_transformer_changes_its_key(project, monkeypatch, tmp_path):
    monkeypatch.chdir(project)
    size, params = TransformerParams.load(), LmParams.load()

    def key(params=params, size=size, revision=1, limit=None, contexts=CONTEXTS):
        model, examples = new_model(size, params, contexts, limit)
        return guessing_task("lm", model, examples, params, revision).key(params)

    sizes = [*variants(size, ["positions"]), size.model_copy(update={"positions": "absolute"})]
    keys = [key(), key(revision=2), key(limit=20), *map(key, variants(params))]
    keys += [key(size=other) for other in sizes]
    table = pd.read_parquet("data/contexts.parquet")
    table.loc[len(table) - 1, "context"] += " и"
    table.to_parquet(tmp_path / "contexts.parquet")
    assert_distinct([*keys, key(contexts=tmp_path / "contexts.parquet")])


def test_every_input_and_param_of_the_tagger_changes_its_key():
    params, labels = TaggerParams.load(), np.zeros((2, len(Label._fields)), np.int16)
    usual, inputs = [Use("a b", n, n + 1, "", id=str(n)) for n in (0, 2)], np.zeros((2, 4), "f")

    def key(params=params, uses=usual, labels=labels, inputs=inputs):
        torch.manual_seed(0)
        data = EncodedWords(WordSet(uses, labels), torch.from_numpy(inputs))
        tagger = Tagger({"encoder_width": 4, "hidden": 4, "pointer": 2})
        return tagging_task("tagger", tagger, data, params).key(params)

    keys = [key(), key(labels=changed(labels)), key(inputs=changed(inputs))]
    keys += [key(uses=[replace(use, text="A b") for use in usual])]
    assert_distinct([*keys, *map(key, variants(params))])


def test_every_input_and_param_of_a_shard_changes_its_key(encoder, monkeypatch, tmp_path):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path))
    usual = Use("The bank lends money.", 4, 8, "bank")

    def key(use=usual, revision=1, **parts):
        other = copy.copy(encoder)
        vars(other).update(parts)
        store.store_states([use], other, revision, tmp_path / "out")
        return read_json(tmp_path / "out/states.json")["key"]

    keys = [key(), key(revision=2), key(is_int8=True), key(replace(usual, start=9, end=14))]
    keys += [key(replace(usual, text="The bank lends cash."))]
    keys += [key(params=p) for p in variants(encoder.params, ["name", "revision", "precision"])]
    for weights in (b"one", b"other"):  # under one name
        (tmp_path / "config.json").touch()
        (tmp_path / "model.safetensors").write_bytes(weights)
        keys.append(key(source=Pretrained(str(tmp_path))))
    assert_distinct(keys)
