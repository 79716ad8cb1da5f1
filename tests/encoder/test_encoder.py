import copy
import re
import shutil
import sys
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import flip_a_bit, shell

from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import read_json
from polysem.core.locations import mirror_dir
from polysem.core.use import Use
from polysem.encoder import store
from polysem.encoder.bert import Bert
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.encoder.model import Encoder
from polysem.encoder.operators import TESTED_TORCH
from polysem.encoder.passages import to_passages
from polysem.encoder.pretrained import KNOWN_REVISIONS, AnyNetwork, Pretrained
from polysem.encoder.states import States
from polysem.model.loading import SHIPPED

TEXT = "The bank by the riverbanks lends money."
USES = [
    Use(TEXT, 4, 8, "bank"),
    Use(TEXT, 16, 26, "riverbank"),
    Use("Mice ran.", 0, 4, "mouse"),
    Use("A seal dived off the ice to catch some fish for its pup.", 2, 6, "seal"),
]


def test_states_equal_plain_transformers_one_text_at_a_time(encoder):
    plain, states = encoder.source.model(), encoder.encode(USES)
    for row, use in enumerate(USES):
        tokens = encoder.source.tokenizer()(use.text, return_tensors="pt")
        with torch.no_grad():
            layers = torch.cat(plain(**tokens, output_hidden_states=True).hidden_states).numpy()
        first, last = tokens.char_to_token(use.start), tokens.char_to_token(use.end - 1)
        passage = states.passage[row]
        stored = np.split(states.tokens, states.lengths.cumsum())[passage]
        close = {"atol": 2e-3, "rtol": 2e-3}
        target = layers[[-3, -1], first : last + 1].mean(1)
        np.testing.assert_allclose(states.targets[row], target, **close)
        np.testing.assert_allclose(states.means[passage], layers[[-3, -1]].mean(1), **close)
        np.testing.assert_allclose(stored, layers[-2:].mean(0), **close)
        assert states.position[row] == first


@given(st.integers(0, 90), st.integers(0, 90))
def test_a_long_text_is_windowed_around_the_target(encoder, before, after):
    text = "a " * before + "bank" + " a" * after
    use = Use(text, 2 * before, 2 * before + 4, "bank")
    [passage] = to_passages([use], encoder.tokenizer, 32)
    [(first, last)] = passage.spans
    assert encoder.tokenizer.decode(passage.ids[first:last]) == "bank"
    assert len(passage.ids) == min(32, before + after + 3)
    assert first - 1 >= min(before, 7) and len(passage.ids) - last - 1 >= min(after, 7)


def test_an_interrupted_encoding_redoes_only_what_is_missing(encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "SHARD_PASSAGES", 1)
    expected, run, calls = encoder.encode(USES), encoder.run, []

    def interrupted(passages, padded):
        calls.append(passages)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return run(passages, padded)

    monkeypatch.setattr(encoder, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        store.store_states(USES, encoder, 1, tmp_path / "out")
    cut, flipped = (tmp_path / "cache/states").glob("*.safetensors")
    cut.write_bytes(cut.read_bytes()[:-9])
    flip_a_bit(flipped)
    store.store_states(USES, encoder, 1, tmp_path / "out")
    assert len(calls) == 6
    for field in fields(States):
        stored = getattr(States.load(tmp_path / "out"), field.name)
        np.testing.assert_allclose(stored, getattr(expected, field.name), atol=2e-3, rtol=2e-3)

    store.store_states(USES, encoder, 2, tmp_path / "out")
    assert len(calls) == 9, "a new revision encodes again"


def test_a_shard_s_key_is_of_the_text_and_the_span_alone(encoder, tmp_path, monkeypatch):
    def shards(**changes):
        store.store_states([replace(USES[0], **changes)], encoder, 1, tmp_path / "out")
        return len(list(tmp_path.glob("cache/states/*.safetensors")))

    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "cache"))
    assert shards() == 1
    labels = {field.name for field in fields(Use)} - {"text", "start", "end"}
    assert labels >= {"lemma", "id", "pos"}
    assert [shards(**{name: "v"}) for name in labels] == [1] * len(labels)
    assert shards(text=TEXT.replace("money", "boats")) == 2
    assert shards(start=16, end=26) == 3


def test_states_and_rounded_weights_need_no_cache(encoder, tmp_path, monkeypatch, unwarned):
    def stored(name):
        small = variant(encoder, precision="int8", token_layers=[], target_layers=[1])
        store.store_states(USES, small, 1, tmp_path / name)
        return {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()}

    monkeypatch.setattr(store, "SHARD_PASSAGES", 2)
    expected = stored("kept")
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path / "kept/states.json/cache"))
    with pytest.warns(PolysemWarning, match="cannot be written") as caught:
        assert stored("unkept") == expected
    assert sum(warning.category is PolysemWarning for warning in caught) == 1


def test_fast_layers_give_the_plain_gradients():
    torch.manual_seed(0)
    plain = torch.nn.Sequential(torch.nn.Linear(6, 9), torch.nn.Linear(9, 4, bias=False))
    fast, x = copy.deepcopy(plain), torch.randn(2, 5, 6)
    accelerate(fast, "fast", frozen=False)
    for network in (plain, fast):
        network(x).square().sum().backward()
    assert list(fast.state_dict()) == list(plain.state_dict())
    for one, other in zip(plain.parameters(), fast.parameters(), strict=True):
        torch.testing.assert_close(one.grad, other.grad)


def variant(encoder, **changes):
    params = encoder.params.model_copy(update=changes)
    return Encoder(params, HardwareParams(device="cpu", matmul="plain"))


def test_the_fall_back_to_fp32_is_named(encoder, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    with pytest.warns(PolysemWarning, match="runs in fp32"):
        assert not variant(encoder, precision="int8").is_int8


def test_an_untested_torch_multiplies_in_fp32_and_says_so_once(encoder, monkeypatch):
    small = {"token_layers": [], "target_layers": [1]}
    exact = variant(encoder, precision="fp32", **small).encode(USES).targets
    network = torch.nn.Sequential(torch.nn.Linear(6, 9))
    monkeypatch.setattr("torch.__version__", "2.99.1+cpu")
    with pytest.warns(PolysemWarning) as caught:
        encoders = [variant(encoder, precision="int8", **small) for _ in range(2)]
        accelerate(network, "fast", frozen=False)
    [message] = (str(w.message) for w in caught if w.category is PolysemWarning)
    assert "2.99 multiplies in plain fp32" in message
    assert type(network[0]) is torch.nn.Linear
    assert not encoders[1].is_int8
    assert encoders[1].encode(USES).targets.tobytes() == exact.tobytes()


def test_the_pinned_torch_is_a_tested_one():
    pins = (Path(__file__).parents[2] / "requirements.txt").read_text()
    assert re.findall(r"^torch==(\d+\.\d+)", pins, re.MULTILINE)[0] in TESTED_TORCH


def test_the_commit_is_pinned_and_another_one_is_obeyed(encoder, monkeypatch):
    assert encoder.params.revision == KNOWN_REVISIONS[encoder.params.name]
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(PolysemError, match=f"--revision {'0' * 40}"):
        variant(encoder, revision="0" * 40)


def test_every_shipped_head_names_its_encoder_s_commit():
    configs = map(read_json, SHIPPED.rglob("config.json"))
    encoders = [config["encoder"] for config in configs if "encoder" in config]
    assert len(encoders) == 10  # five heads, the definitions' one, and four maps to topics
    assert all(params["revision"] == KNOWN_REVISIONS[params["name"]] for params in encoders)


def test_an_encoder_without_safetensors_is_refused(encoder, tmp_path):
    shutil.copy(encoder.source.files()[0], tmp_path)
    (tmp_path / "pytorch_model.bin").write_bytes(b"never read")
    with pytest.raises(PolysemError, match=r"no model\.safetensors.*save_pretrained"):
        variant(encoder, name=str(tmp_path))


def test_int8_is_close_to_fp32_in_any_batch(encoder):
    small = variant(encoder, precision="int8")
    exact, together, alone = (
        torch.tensor(states.targets).float()
        for states in (encoder.encode(USES), small.encode(USES), small.encode(USES[2:3]))
    )
    assert torch.cosine_similarity(exact, together, dim=-1).min() > 0.99
    assert torch.cosine_similarity(alone[0], together[2], dim=-1).min() > 0.999


def test_rounded_weights_are_kept_and_a_damaged_copy_is_made_again(encoder, tmp_path, monkeypatch):
    def targets():
        small = variant(encoder, precision="int8", token_layers=[], target_layers=[1])
        return small.encode(USES).targets.tobytes()

    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path))
    first, [kept] = targets(), tmp_path.glob("encoders/*")
    flip_a_bit(kept)
    assert targets() == first
    mended = kept.stat().st_ino
    assert (targets(), kept.stat().st_ino) == (first, mended), "a sound copy is not made again"


@pytest.mark.parametrize("skips_padding", [False, True])
@pytest.mark.parametrize("kind", ["bert", "xlm-roberta"])
def test_the_bert_network_equals_transformers(tmp_path, kind, skips_padding):
    """A checkpoint with a head has a prefix on its names, and RoBERTa passes over the id 1."""
    from transformers import AutoConfig, AutoModelForMaskedLM

    sizes = {"hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 2, "vocab_size": 9}
    config = AutoConfig.for_model(kind, num_hidden_layers=3, initializer_range=0.5, **sizes)
    AutoModelForMaskedLM.from_config(config).half().save_pretrained(tmp_path)
    network, plain = Pretrained(str(tmp_path)).network(2), Pretrained(str(tmp_path)).model(2)
    network.skips_padding, ids = skips_padding, torch.tensor([[4, 1, 7, 5], [6, 8, 0, 0]])
    assert isinstance(network, Bert) and network.longest == (512 if kind == "bert" else 510)
    torch.testing.assert_close(network(ids, ids > 0), AnyNetwork(plain, 512)(ids, ids > 0))


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in KNOWN_REVISIONS if "large" not in name])
def test_a_known_tokenizer_s_file_is_what_transformers_makes_of_it(real, name):
    files = sorted(path for path in real("ntrex").rglob("*") if path.is_file())
    texts = [line for file in files for line in file.read_text(encoding="utf-8").split("\n")[:60]]
    texts += ["", " a  b\t", "[SEP] <mask> </s>", "ﬁ\u00a0é\u200b😀"]
    splitter, plain = Pretrained(name).splitter(), Pretrained(name).tokenizer().backend_tokenizer
    plain.no_truncation()
    plain.no_padding()
    for one, other in zip(splitter.encode_batch(texts), plain.encode_batch(texts), strict=True):
        assert (one.ids, one.offsets) == (other.ids, other.offsets)


@pytest.mark.skipif(not mirror_dir(), reason="needs WordNet: set POLYSEM_MIRROR")
def test_a_sentence_is_encoded_without_importing_transformers(encoder, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_MIRROR", str(mirror_dir()))
    code = (
        "import sys, polysem; polysem.SenseSpace('fast').compare('A bank.', 'The bank.', 'bank');"
        "print('transformers' in sys.modules)"
    )
    assert shell(tmp_path, sys.executable, "-c", code).stdout == "False\n"


def test_only_a_frozen_encoder_takes_apple_s_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    free, held = (HardwareParams(device=name, matmul="auto") for name in ("auto", "cpu"))
    devices = free.encoder_device(), free.torch_device(), held.encoder_device()
    monkeypatch.setenv("POLYSEM_NO_MPS", "1")
    assert [device.type for device in (*devices, free.encoder_device())] == [
        "mps",
        "cpu",
        "cpu",
        "cpu",
    ]


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        ("albert", {"embedding_size": 8, "hidden_size": 16, "intermediate_size": 16}),
        ("distilbert", {"dim": 16, "hidden_dim": 16}),
        ("modernbert", {"hidden_size": 16, "intermediate_size": 16, "pad_token_id": 0}),
        ("t5", {"d_model": 16, "d_ff": 16, "d_kv": 8}),
    ],
)
def test_other_architectures_work_by_name(encoder, tmp_path, kind, sizes):
    from transformers import AutoConfig, AutoModel

    shape = {"vocab_size": 30522, "num_hidden_layers": 3, "num_attention_heads": 2}
    AutoModel.from_config(AutoConfig.for_model(kind, **shape, **sizes)).save_pretrained(tmp_path)
    encoder.source.tokenizer().save_pretrained(tmp_path)
    states = variant(encoder, name=str(tmp_path), precision="int8").encode(USES)
    assert (states.targets.shape, states.static.shape[1]) == ((4, 2, 16), 16)
    assert np.isfinite(states.targets).all()
    assert not np.allclose(states.targets[0], states.targets[1])
