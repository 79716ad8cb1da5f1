"""Both trainers beside their plain versions, on the first batches of an epoch."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from benchmarks.measure import Work, measure, show_ratio
from benchmarks.plain import PlainInstances
from polysem.encoder.hardware import HardwareParams
from polysem.encoder.linear import accelerate
from polysem.papers.centerword.examples import Examples, read_targets
from polysem.papers.centerword.model import CenterwordModel
from polysem.papers.centerword.pieces import PADDING
from polysem.papers.centerword.training import CONTEXTS, LmParams, guessing_task
from polysem.papers.centerword.transformer import CenterwordTransformer, Guess, TransformerParams
from polysem.papers.dece2s.files import WsdFiles
from polysem.papers.dece2s.model import CapsuleParams, DecE2S
from polysem.papers.dece2s.training import MatchingParams, matching_task
from polysem.training.loop import Task

STEPS = 40


def steps(task: Task) -> Work:
    optimizer = torch.optim.AdamW(task.network.train().parameters(), fused=True)
    batches = task.epoch(np.random.default_rng(0))[:STEPS]

    def work() -> None:
        for batch in batches:
            optimizer.zero_grad()
            task.loss(batch).backward()
            optimizer.step()

    return work


def dece2s(is_plain: bool) -> Work:
    files, params = WsdFiles(), MatchingParams.load()
    head = DecE2S(files.semcor_states.targets.shape[-1], params.size(), CapsuleParams.load())
    accelerate(head, "plain" if is_plain else HardwareParams.load().matmul, frozen=False)
    train, gold = files.semcor("train"), files.gold["train"]
    if is_plain:
        train = PlainInstances(train.uses, train.states, files.glosses, files.wordnet, gold)
    return steps(matching_task("", head, train, train, params))


class TorchTransformer(CenterwordTransformer):
    """The same embeddings around `torch.nn.Transformer`."""

    def __init__(self, p: TransformerParams, pieces: int, targets: int) -> None:
        super().__init__(p, pieces, targets)
        del self.encoder, self.decoder
        sizes = p.width, p.heads, p.layers, p.layers, p.feed_forward, p.dropout
        self.plain = nn.Transformer(*sizes, batch_first=True, norm_first=True)

    def forward(self, ids: Tensor) -> Guess:
        start, mask = self._embed(ids.new_full((len(ids), 1), self.pieces)), ids == PADDING
        masks = {"src_key_padding_mask": mask, "memory_key_padding_mask": mask}
        vector = self.plain(self._embed(ids), start, **masks)[:, 0]
        return Guess(vector @ self.embedding.weight[self.pieces + 1 :].T, vector, vector)


def centerword(is_plain: bool, contexts: Path = CONTEXTS) -> Work:
    size, params = TransformerParams.load(), LmParams.load()
    model = CenterwordModel.new(size, Path("models/pieces.model"), read_targets(contexts))
    examples = Examples(contexts, model.pieces, model.targets)
    if not is_plain:
        accelerate(model.network, HardwareParams.load().matmul, frozen=False)
        return steps(guessing_task("", model, examples, params, 1))
    model.network = TorchTransformer(size, len(model.pieces), len(model.targets))
    task, batches = (
        guessing_task("", model, examples, params, 1),
        len(examples.train) // params.batch_size,
    )
    return steps(
        replace(task, epoch=lambda r: np.array_split(r.permutation(examples.train), batches))
    )


def main() -> None:
    for name, setup, plain in [
        ("DecE2S", dece2s, "pair by pair"),
        ("CENTERWORD", centerword, "nn.Transformer, unsorted"),
    ]:
        setups = {f"{name}, {plain}": partial(setup, True), name: partial(setup, False)}
        slow, fast = measure(setups).values()
        show_ratio(f"{name} / {plain}", slow / fast)


if __name__ == "__main__":
    main()
