"""The paper's analyses of the trained DecE2S: sections 4.1 to 4.3, and its errors."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from polysem.core.errors import PolysemError
from polysem.core.files import write_json
from polysem.core.use import Use
from polysem.datasets.keys import read_keys
from polysem.datasets.uses import read_uses
from polysem.encoder.model import EncoderParams
from polysem.encoder.passages import to_passages
from polysem.heads.inputs import Inputs
from polysem.papers.dece2s.files import ENGLISH, WsdFiles
from polysem.papers.dece2s.model import DecE2S
from polysem.papers.dece2s.stored import load_matcher
from polysem.text.window import cut
from stages._main import run
from studies.params import AnalysisParams

SHOWN_SENSES, FAILED_WORDS, EXAMPLES = 6, 10, 3
SENTENCE_CHARACTERS = 110  # the length at which a sentence's attention reads best


class Analysis:
    def __init__(self, params: AnalysisParams) -> None:
        self.params, self.files = params, WsdFiles()
        head = load_matcher(Path("models/wsd/dece2s"))
        assert isinstance(head, DecE2S)
        self.head, self.encoder = head, self.files.encoder()
        self.tokenizer = EncoderParams(**self.encoder).pretrained().splitter()

    def inputs(self, rows: list[int]) -> Inputs:
        return Inputs(self.files.semcor_states, np.array(rows), self.head.device)

    def rows_by_sense(self, part: str) -> dict[str, list[int]]:
        gold, rows = self.files.gold[part], defaultdict(list)
        for row, use in enumerate(self.files.uses):
            if use.id in gold:
                rows[gold[use.id][0]].append(row)
        return rows

    def gloss(self, use: Use, key: str) -> str:
        wordnet = self.files.wordnet
        found = (s.synset for s in wordnet.senses(use.lemma, use.pos) if s.key == key)
        return next((wordnet.synset(name).definition for name in found), key)

    def specificity(self) -> dict[str, Any]:
        """The mean cosine between uses of one dev sense, and between uses of different ones.

        The paper gives only the first, which a vector that never changes would also win.
        """
        rng, size = np.random.default_rng(0), self.params.uses
        senses = self.rows_by_sense("dev")
        common = [key for key, rows in senses.items() if len(rows) >= size]
        if len(common) < 2:
            raise PolysemError("SemCor dev has too few uses of a sense: lower analysis.uses")
        keys = rng.permutation(common)[: self.params.senses].tolist()
        rows = [row for key in keys for row in rng.permutation(senses[key])[:size].tolist()]
        vectors = {
            "bert": torch.tensor(self.files.semcor_states.targets[rows, -1]).float(),
            "capsules": self.head.sense(self.inputs(rows)).vector,
            "dece2s": self.head.contexts(self.inputs(rows)),
        }
        return {"senses": keys, "cosines": {n: _cosines(v, size) for n, v in vectors.items()}}

    def word(self, word: str, senses: dict[str, list[int]]) -> list[dict[str, Any]]:
        """For its commonest senses: the capsules' mean weights, and attention over a sentence."""
        lemma = word.strip().lower().replace(" ", "_")
        of_lemma = {key: rows for key, rows in senses.items() if key.startswith(f"{lemma}%")}
        if not of_lemma:
            raise PolysemError(f"analysis.words: SemCor has no tagged use of {word!r}")
        uses, found = self.files.uses, []
        for key in sorted(of_lemma, key=lambda key: -len(of_lemma[key]))[:SHOWN_SENSES]:
            row = min(of_lemma[key], key=lambda n: abs(len(uses[n].text) - SENTENCE_CHARACTERS))
            [passage] = to_passages([uses[row]], self.tokenizer, self.encoder["max_tokens"])
            composed = self.head.sense(self.inputs([row]))
            attention = composed.weights[0] @ composed.attention[:, 0]  # [2, T]
            found.append(
                {
                    "key": key,
                    "gloss": self.gloss(uses[row], key),
                    "uses": len(of_lemma[key]),
                    "weights": self.head.sense(self.inputs(of_lemma[key][:200]))
                    .weights.mean(0)
                    .tolist(),
                    "tokens": list(map(self.tokenizer.id_to_token, passage.ids)),
                    "target": passage.spans[0][0],
                    "attention": dict(zip(("global", "local"), attention.tolist(), strict=True)),
                }
            )
        return found

    def failures(self) -> list[dict[str, Any]]:
        gold = read_keys(Path("data/raw/wsd_eval/ALL/ALL.gold.key.txt"))
        answers = read_keys(Path("data/predictions/wsd/dece2s.ALL.key"))
        uses, wrong = read_uses(ENGLISH / "all_words.parquet"), defaultdict(list)
        for use in uses:
            if use.id in answers and answers[use.id][0] not in gold[use.id]:
                near = cut(use, 12)
                wrong[use.lemma].append(
                    {
                        "text": [near.text[: near.start], near.form, near.text[near.end :]],
                        "gold": self.gloss(use, gold[use.id][0]),
                        "answer": self.gloss(use, answers[use.id][0]),
                    }
                )
        totals = Counter(use.lemma for use in uses)
        return [
            {"word": w, "wrong": len(wrong[w]), "uses": totals[w], "examples": wrong[w][:EXAMPLES]}
            for w in sorted(wrong, key=lambda word: -len(wrong[word]))[:FAILED_WORDS]
        ]


def _cosines(vectors: Tensor, size: int) -> dict[str, Any]:
    """`vectors` holds `size` uses of each sense in turn."""
    sums = torch.nn.functional.normalize(vectors).unflatten(0, (-1, size)).sum(1)
    products = sums @ sums.T
    same = (products.diagonal() - size) / (size * (size - 1))
    other = (products.sum() - products.trace()) / (size**2 * len(sums) * (len(sums) - 1))
    return {"by_sense": same.tolist(), "same": same.mean().item(), "other": other.item()}


@torch.no_grad()
def main() -> None:
    analysis = Analysis(AnalysisParams.load())
    senses, specificity = analysis.rows_by_sense("train"), analysis.specificity()
    words = {word: analysis.word(word, senses) for word in analysis.params.words}
    found = {"specificity": specificity, "words": words, "failures": analysis.failures()}
    write_json(Path("data/studies/analysis.json"), found)
    means = {
        name: {f"{kind}_sense": round(cosines[kind], 3) for kind in ("same", "other")}
        for name, cosines in specificity["cosines"].items()
    }
    write_json(Path("studies/metrics/specificity.json"), means)


if __name__ == "__main__":
    run(main)
