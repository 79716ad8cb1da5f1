"""The SentencePiece vocabulary of the CENTERWORD model."""

import io
from collections.abc import Iterable
from itertools import islice

import sentencepiece
from pydantic import Field, PositiveInt

from polysem.core.params import Section
from polysem.text.russian import CENTERWORD

PADDING, UNKNOWN, HIDDEN = 0, 1, 2  # HIDDEN is CENTERWORD, the first user-defined symbol


class TokenizerParams(Section):
    section = "tokenizer"
    vocabulary: int = Field(ge=200)
    contexts: PositiveInt  # at most: SentencePiece holds them in memory


def train_pieces(contexts: Iterable[str], params: TokenizerParams) -> bytes:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=islice(contexts, params.contexts),
        model_writer=model,
        model_type="bpe",
        vocab_size=params.vocabulary,
        hard_vocab_limit=False,  # a small corpus gets as many pieces as it has
        user_defined_symbols=[f"▁{CENTERWORD}"],
        normalization_rule_name="identity",
        input_sentence_size=0,
        pad_id=PADDING,
        unk_id=UNKNOWN,
        bos_id=-1,
        eos_id=-1,
        minloglevel=2,
    )
    return model.getvalue()
