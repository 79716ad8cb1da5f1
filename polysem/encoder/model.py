"""A frozen Hugging Face encoder that turns uses into states."""

import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Literal

import numpy as np
import torch
from pydantic import Field
from threadpoolctl import ThreadpoolController

from polysem.core.batching import by_length
from polysem.core.cache import Arrays
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.keys import content_key, source_of
from polysem.core.params import Section
from polysem.core.progress import steps
from polysem.core.use import Use
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.int8 import has_int8, has_operator, quantize
from polysem.encoder.linear import accelerate
from polysem.encoder.passages import Passage, to_passages
from polysem.encoder.pretrained import Pretrained
from polysem.encoder.states import States

# Larger batches fall out of a CPU's cache and carry more padding.
BATCH_TOKENS = {"cpu": 512, "mps": 4096, "cuda": 16384}


class EncoderParams(Section):
    section = "encoder"
    name: str = Field(min_length=1)
    revision: str | None = None
    max_tokens: int = Field(ge=16)
    token_layers: list[int]
    target_layers: list[int] = Field(min_length=1)
    precision: Literal["fp32", "int8"] = "fp32"

    def pretrained(self) -> Pretrained:
        return Pretrained(self.name, self.revision)

    def depth(self) -> int | None:
        """How many layers must run, where all are counted from the bottom."""
        layers = self.token_layers + self.target_layers
        return max(layers) if min(layers) > 0 else None


def widened(embeddings: torch.Tensor, width: int) -> torch.Tensor:
    """ALBERT's and ELECTRA's embeddings are narrower than their states."""
    missing = width - embeddings.shape[-1]
    return torch.nn.functional.pad(embeddings, (0, missing)) if missing else embeddings


def _span_means(states: torch.Tensor, spans: Sequence[tuple[int, int]]) -> torch.Tensor:
    """Most words are one piece, and need no mean."""
    means = states[torch.tensor([first for first, _ in spans])]
    for row, (first, last) in enumerate(spans):
        if last != first + 1:
            means[row] = states[first:last].mean(0)
    return means


class Encoder:
    def __init__(self, params: EncoderParams, hardware: HardwareParams) -> None:
        self.source, self.device = params.pretrained(), hardware.encoder_device()
        self.params = params.model_copy(update={"revision": self.source.commit})
        self.model, self.tokenizer = self.source.network(params.depth()), self.source.splitter()
        depth = self.model.depth
        for key in ("token_layers", "target_layers"):
            if any(not -depth - 1 <= layer <= depth for layer in getattr(params, key)):
                raise PolysemError(f"{key} is out of range: {params.name} has {depth} layers")
        self.embeddings = widened(self.model.words, self.model.width)
        self.model.to(self.device).eval()
        self.is_int8 = params.precision == "int8" and has_int8(self.device)
        if self.is_int8:
            weights = self.source.commit or self.source.files()
            quantize(self.model, self.tokenizer, content_key(weights, depth, source_of(Encoder)))
            self.model.skips_padding = True
        elif params.precision == "int8" and not has_operator(self.device):
            message = (
                f"{params.name} runs in fp32, since int8 needs an x86 CPU and torch's oneDNN: "
                "scores may differ slightly from int8's"
            )
            warnings.warn(message, PolysemWarning, stacklevel=2)
        accelerate(self.model, hardware.matmul, frozen=True)
        self._libraries = ThreadpoolController()

    def passages(self, uses: Sequence[Use]) -> list[Passage]:
        limit = min(self.params.max_tokens, self.model.longest)
        return to_passages(uses, self.tokenizer, limit)

    def encode(self, uses: Sequence[Use], padded: bool = True) -> States:
        passages = self.passages(uses)
        return States(**self.run(passages, padded), **self.index(passages))

    def index(self, passages: Sequence[Passage]) -> Arrays:
        """The parts of `States` that need no pass through the encoder."""
        targets = [(n, first, p.ids[first]) for n, p in enumerate(passages) for first, _ in p.spans]
        passage, position, piece = np.array(targets, dtype=np.int64).T.copy()
        pieces, word = np.unique(piece, return_inverse=True)
        return {
            "lengths": np.array([len(p.ids) for p in passages], dtype=np.int64),
            "passage": passage,
            "position": position,
            "static": self.embeddings[torch.from_numpy(pieces)].half().cpu().numpy(),
            "word": word,
        }

    def run(self, passages: Sequence[Passage], padded: bool = True) -> Arrays:
        """The costly parts of `States`, in the order of `passages`.

        Padding changes the rounding, which int8 magnifies. Without it, a passage's states do not
        depend on the other passages, but few passages make small and slow batches.
        """
        batches = by_length([len(p.ids) for p in passages], BATCH_TOKENS[self.device.type], padded)
        cores = torch.get_num_threads()
        # One batch per core: cores that never wait for each other beat one batch on all of them.
        workers = cores if self.device.type == "cpu" else 1
        pool = ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,))
        try:
            with self._libraries.limit(limits=1, user_api="blas"):
                results = pool.map(self._run_batch, [[passages[n] for n in b] for b in batches])
                done = dict(zip(chain(*batches), chain(*steps("", results)), strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(cores)
        return {name: np.concatenate([done[n][name] for n in sorted(done)]) for name in done[0]}

    @torch.inference_mode()
    def _run_batch(self, batch: list[Passage]) -> list[Arrays]:
        rows = [torch.tensor(passage.ids) for passage in batch]
        ids, sizes = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True), list(map(len, rows))
        mask = torch.arange(ids.shape[1]) < torch.tensor(sizes)[:, None]
        layers = self.model(ids.to(self.device), mask.to(self.device))  # each [N tokens, D]
        averaged = [layers[i] for i in self.params.token_layers]
        tokens = torch.stack(averaged).mean(0).split(sizes) if averaged else None
        kept = torch.stack([layers[i] for i in self.params.target_layers], 1).split(sizes)
        results = []
        for row, passage in enumerate(batch):
            parts = {
                "tokens": tokens[row] if tokens else layers[0][:0],
                "targets": _span_means(kept[row], passage.spans),
                "means": kept[row].mean(0, keepdim=True),
            }
            results.append({name: part.half().cpu().numpy() for name, part in parts.items()})
        return results
