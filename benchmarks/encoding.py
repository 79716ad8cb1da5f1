"""Encoding SemCor sentences on torch's threads. It needs `benchmarks/requirements.txt`."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.measure import Work, measure, show_ratio
from polysem.core.batching import by_length
from polysem.core.use import Use
from polysem.datasets.uses import read_uses
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.model import BATCH_TOKENS, Encoder, EncoderParams

SENTENCES, PRODUCTS, ROWS = 256, 100, 512


def sample() -> list[Use]:
    """One use of each of some evenly spaced sentences."""
    uses = list({u.text: u for u in read_uses(Path("data/english/semcor.parquet"))}.values())
    return uses[:: max(len(uses) // SENTENCES, 1)][:SENTENCES]


def batches(is_sorted: bool) -> list[Any]:
    tokenizer, texts = EncoderParams.load().pretrained().tokenizer(), [use.text for use in sample()]
    groups = [list(range(n, min(n + 32, len(texts)))) for n in range(0, len(texts), 32)]
    if is_sorted:
        groups = by_length(list(map(len, tokenizer(texts)["input_ids"])), BATCH_TOKENS["cpu"])
    return [tokenizer([texts[n] for n in g], padding=True, return_tensors="pt") for g in groups]


def own(precision: str) -> Work:
    params, uses = EncoderParams.load().model_copy(update={"precision": precision}), sample()
    encoder = Encoder(params, HardwareParams.load().model_copy(update={"device": "cpu"}))
    return lambda: encoder.encode(uses)


def plain_transformers() -> Work:
    model, inputs = EncoderParams.load().pretrained().model().eval(), batches(False)
    return torch.inference_mode()(lambda: [model(**batch)[0].shape for batch in inputs])


class _LastStates(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = EncoderParams.load().pretrained().model()

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        return self.model(input_ids=ids, attention_mask=mask)[0]


def onnx_runtime(folder: Path) -> Work:
    import onnxruntime

    names, file = ["input_ids", "attention_mask"], str(folder / "model.onnx")
    inputs, axes = batches(True), {name: {0: "batch", 1: "token"} for name in names}
    example = tuple(inputs[0][name] for name in names)
    torch.onnx.export(
        _LastStates().eval(), example, file, input_names=names, dynamic_axes=axes, dynamo=False
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(file, options)
    return lambda: [session.run(None, {n: b[n].numpy() for n in names})[0].shape for b in inputs]


def ctranslate(folder: Path) -> Work:
    import ctranslate2

    converter = ctranslate2.converters.TransformersConverter(EncoderParams.load().name)
    path, threads = converter.convert(str(folder / "ct2")), torch.get_num_threads()
    model = ctranslate2.Encoder(path, compute_type="float32", intra_threads=threads)
    inputs = [[[n for n in row if n] for row in b["input_ids"].tolist()] for b in batches(True)]
    return lambda: [model.forward_batch(batch).last_hidden_state.shape for batch in inputs]


def product(library: str, inner: int, outer: int) -> Work:
    x, weight = torch.randn(ROWS, inner), torch.randn(outer, inner)
    multiply = {
        "MKL": lambda: x @ weight.T,
        "oneDNN": lambda: torch.ops.mkldnn._linear_pointwise(x, weight, None, "none", [], ""),
        "OpenBLAS": lambda: np.matmul(x.numpy(), weight.numpy().T),
    }[library]
    return lambda: [multiply().shape for _ in range(PRODUCTS)]


def main() -> None:
    model = EncoderParams.load().pretrained().model()
    shape = model.config.hidden_size, model.config.intermediate_size
    with tempfile.TemporaryDirectory() as folder:
        seconds = measure(
            {
                "transformers": plain_transformers,
                "ONNX Runtime": partial(onnx_runtime, Path(folder)),
                "CTranslate2": partial(ctranslate, Path(folder)),
                **{precision: partial(own, precision) for precision in ("fp32", "int8")},
            }
        )
    products = measure({n: partial(product, n, *shape) for n in ("MKL", "oneDNN", "OpenBLAS")})
    # Only the linear layers' work on real tokens counts.
    tokens = sum(int(batch["attention_mask"].sum()) for batch in batches(True))
    weights = sum(p.numel() for p in model.encoder.parameters() if p.ndim == 2)
    ideal = min(products.values()) * tokens * weights / (PRODUCTS * ROWS * shape[0] * shape[1])
    rivals = {
        "transformers": seconds["transformers"],
        "the faster runtime": min(seconds["ONNX Runtime"], seconds["CTranslate2"]),
        "the fastest fp32 product": ideal,
    }
    print(f"{tokens} tokens, {torch.get_num_threads()} threads")
    for precision in ("fp32", "int8"):
        for name, taken in rivals.items():
            show_ratio(f"{precision} / {name}", taken / seconds[precision])


if __name__ == "__main__":
    main()
