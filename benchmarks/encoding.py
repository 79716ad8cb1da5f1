"""Encoding SemCor sentences on torch's threads. It needs `benchmarks/requirements.txt`.

The runtimes give the layers that polysem reads, but for CTranslate2, which has only the last. They
get token ids and pool nothing, whereas polysem starts from text. A number after the command is
that of the sentences.
"""

import sys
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
INPUTS = ["input_ids", "attention_mask"]


def sample() -> list[Use]:
    """One use of each of some evenly spaced sentences."""
    uses = list({u.text: u for u in read_uses(Path("data/english/semcor.parquet"))}.values())
    size = int(sys.argv[1]) if sys.argv[1:] else SENTENCES
    return uses[:: max(len(uses) // size, 1)][:size]


def batches(is_sorted: bool) -> list[Any]:
    tokenizer, texts = EncoderParams.load().pretrained().tokenizer(), [use.text for use in sample()]
    groups = [list(range(n, min(n + 32, len(texts)))) for n in range(0, len(texts), 32)]
    if is_sorted:
        groups = by_length(list(map(len, tokenizer(texts)["input_ids"])), BATCH_TOKENS["cpu"])
    return [tokenizer([texts[n] for n in g], padding=True, return_tensors="pt") for g in groups]


def polysem_encoder(precision: str) -> Work:
    params, uses = EncoderParams.load().model_copy(update={"precision": precision}), sample()
    encoder = Encoder(params, HardwareParams.load().model_copy(update={"device": "cpu"}))
    return lambda: encoder.encode(uses)


def plain_transformers() -> Work:
    model, inputs = EncoderParams.load().pretrained().model().eval(), batches(False)
    return torch.inference_mode()(lambda: [model(**batch)[0].shape for batch in inputs])


class _ReadStates(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        params = EncoderParams.load()
        self.model = params.pretrained().model(params.depth())
        self.layers = sorted({*params.token_layers, *params.target_layers})

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        output = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        return tuple(output.hidden_states[layer] for layer in self.layers)


def _exported(folder: Path) -> Path:
    if not (file := folder / "model.onnx").exists():
        example = tuple(batches(True)[0][name] for name in INPUTS)
        axes = {name: {0: "batch", 1: "token"} for name in INPUTS}
        options: dict[str, Any] = {"input_names": INPUTS, "dynamic_axes": axes, "dynamo": False}
        torch.onnx.export(_ReadStates().eval(), example, file, **options)
    return file


def _arrays() -> list[dict[str, Any]]:
    return [{name: batch[name].numpy() for name in INPUTS} for batch in batches(True)]


def onnx_runtime(folder: Path, precision: str) -> Work:
    import onnxruntime
    from onnxruntime.quantization import quantize_dynamic

    file, inputs, options = _exported(folder), _arrays(), onnxruntime.SessionOptions()
    if precision == "int8":
        quantize_dynamic(file, file := folder / "int8.onnx")
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(str(file), options)
    return lambda: [session.run(None, batch)[0].shape for batch in inputs]


def open_vino(folder: Path, precision: str) -> Work:
    """`auto` is bfloat16 where the processor has it, and int8 runs ONNX Runtime's network."""
    import openvino

    file = folder / "int8.onnx" if precision == "int8" else _exported(folder)
    settings, inputs = {"INFERENCE_NUM_THREADS": torch.get_num_threads()}, _arrays()
    model = openvino.Core().compile_model(file, "CPU", settings)
    return lambda: [model(batch)[0].shape for batch in inputs]


def ctranslate(folder: Path, precision: str) -> Work:
    import ctranslate2

    if not (path := folder / "ct2").exists():
        ctranslate2.converters.TransformersConverter(EncoderParams.load().name).convert(str(path))
    threads = torch.get_num_threads()
    model = ctranslate2.Encoder(str(path), compute_type=precision, intra_threads=threads)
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
        runtimes = measure(
            {
                f"{name}, {precision}": partial(setup, Path(folder), precision)
                for name, setup, plain in [
                    ("ONNX Runtime", onnx_runtime, "fp32"),
                    ("OpenVINO", open_vino, "auto"),
                    ("CTranslate2", ctranslate, "float32"),
                ]
                for precision in (plain, "int8")
            }
        )
    precisions = {precision: partial(polysem_encoder, precision) for precision in ("fp32", "int8")}
    seconds = measure({"transformers": plain_transformers, **precisions})
    products = measure({n: partial(product, n, *shape) for n in ("MKL", "oneDNN", "OpenBLAS")})
    # Only the linear layers' work on real tokens counts.
    tokens = sum(int(batch["attention_mask"].sum()) for batch in batches(True))
    weights = sum(p.numel() for p in model.encoder.parameters() if p.ndim == 2)
    ideal = min(products.values()) * tokens * weights / (PRODUCTS * ROWS * shape[0] * shape[1])
    one_layer = [name for name in runtimes if name.startswith("CTranslate2")]
    rivals = {
        "transformers": seconds["transformers"],
        "the fastest runtime": min(s for name, s in runtimes.items() if name not in one_layer),
        "CTranslate2, on one layer": min(runtimes[name] for name in one_layer),
        "the fastest fp32 product": ideal,
    }
    print(f"{tokens} tokens, {torch.get_num_threads()} threads")
    for precision in ("fp32", "int8"):
        for name, taken in rivals.items():
            show_ratio(f"{precision} / {name}", taken / seconds[precision])


if __name__ == "__main__":
    main()
