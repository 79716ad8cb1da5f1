"""Training the tagger on SemCor."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from pydantic import PositiveInt
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from polysem.core.use import Use
from polysem.datasets.semcor import Token, read_word_classes
from polysem.dictionaries.lemmas import Lemmatizer
from polysem.dictionaries.wordnet import WordNet
from polysem.encoder.model import EncoderParams
from polysem.encoder.passages import to_passages
from polysem.encoder.states import States
from polysem.fitting.space.labels import EnglishLabels
from polysem.fitting.space.params import ShippedSection
from polysem.fitting.space.sets import StoredSets, encoder_data
from polysem.heads.inputs import Rows
from polysem.model.tagger import CLASSES, Tagger
from polysem.text.english import spelling, word_spans
from polysem.training import loop
from polysem.training.checkpoint import Point
from polysem.training.loop import Task, TrainingParams


class TaggerParams(ShippedSection, TrainingParams):
    section = "tagger"
    hidden: PositiveInt
    epochs: PositiveInt


def train_tagger(
    encoder: str, params: TaggerParams, labels: EnglishLabels, metrics: Path
) -> Tagger:
    sets, sentences = StoredSets(encoder_data(encoder)), read_word_classes(Path("data/raw/semcor"))
    states, tokenizer = (
        sets.states("semcor"),
        EncoderParams(**sets.params()).pretrained().splitter(),
    )
    words, ids = tagged_words(sentences, sets.uses("semcor"), states, tokenizer, labels.wordnet)
    dev = np.array([name in labels.dev for name in ids])
    torch.manual_seed(params.seed)
    tagger = Tagger(states.tokens.shape[1], params.hidden)
    task = tagging_task(f"{encoder}_tagger", tagger, states, words[~dev], words[dev], params)
    loop.train(task, params, metrics)
    return tagger


def first_pieces(
    words: Sequence[Use], states: States, use: int, tokenizer: Tokenizer
) -> Rows | None:
    """Rows of `states.tokens` for words of that use's text; None if it was encoded in windows."""
    if not words:
        return None
    [passage] = to_passages(words, tokenizer, len(words[0].text) + 16)
    if len(passage.ids) != states.lengths[number := states.passage[use]]:
        return None
    return states.starts[number] + np.array([piece for piece, _ in passage.spans])


def tagged_words(
    sentences: Iterable[tuple[str, list[Token]]],
    uses: Sequence[Use],
    states: States,
    tokenizer: Tokenizer,
    wordnet: WordNet,
) -> tuple[Rows, list[str]]:
    """For each word: its row of `states.tokens`, its class and its flags; and its sentence's use.

    A word in lower case has -1 for "name".
    """
    encoded, rows, ids = {use.text: n for n, use in enumerate(uses)}, [], []
    lemmatizer = Lemmatizer(wordnet)
    for text, tokens in sentences:
        taught = dict(_taught(text, tokens, lemmatizer)) if text in encoded else {}
        if (pieces := first_pieces(list(taught), states, encoded.get(text, 0), tokenizer)) is None:
            continue
        for (word, token), piece in zip(taught.items(), pieces, strict=True):
            name = _is_name(word, token, wordnet) if word.form[0].isupper() else -1
            rows.append((piece, CLASSES.index(token.pos), word.start > token.start, name))
            ids.append(uses[encoded[text]].id)
    return np.array(rows, dtype=np.int64), ids


def _taught(text: str, tokens: list[Token], lemmatizer: Lemmatizer) -> Iterator[tuple[Use, Token]]:
    """The words of a fully checked sentence. But those call "run faster" and "try harder"
    adjectives, so such forms are learnt from the other sentences' automatic tags.
    """
    is_checked = all(token.is_checked for token in tokens)
    owner = {place: token for token in tokens for place in range(token.start, token.end)}
    for span in word_spans(text):
        word, token = Use(text, *span, ""), owner[span[0]]
        readings = lemmatizer.readings(form := spelling(word.form))
        is_graded = "r" in readings and form not in readings.get("a", [form])
        if is_graded and token.pos in ("a", "r"):
            if token.pos == "r" or not token.is_checked:
                yield word, token
        elif is_checked:
            yield word, token


def _is_name(word: Use, token: Token, wordnet: WordNet) -> bool:
    """Whether a common noun's sense would be wrong. It is right for the Senate, and for the last
    word of Fulton County.
    """
    if not token.name:
        senses = wordnet.senses((token.key or "").partition("%")[0], "n")
        return any(sense.key == token.key and wordnet.is_proper(sense) for sense in senses)
    if token.name == "person":
        return True
    return word.start == token.start and not word.text[: word.start].lower().endswith("the ")


def tagging_task(
    name: str, tagger: Tagger, states: States, train: Rows, dev: Rows, params: TaggerParams
) -> Task:
    def epoch(rng: np.random.Generator) -> list[Rows]:
        return np.array_split(rng.permutation(train), batches)

    def loss(words: Rows) -> Tensor:
        (classes, flags), gold = tagger(states, words[:, 0]), torch.from_numpy(words)
        wanted = gold[:, 2:].float()
        flagging = binary_cross_entropy_with_logits(flags, wanted, wanted >= 0, reduction="sum")
        return cross_entropy(classes, gold[:, 1]) + flagging / len(words)

    def check() -> Point:
        classes, flags = (logits.numpy() for logits in tagger(states, dev[:, 0]))
        right = (classes.argmax(1) == dev[:, 1]) & ((flags[:, 0] > 0) == dev[:, 2])
        return {"dev_accuracy": 100 * float(right.mean()), "dev_loss": loss(dev).item()}

    batches = max(len(train) // params.batch_size, 1)
    inputs = states.tokens, train, dev
    return Task(name, inputs, tagger, epoch, loss, check, params.epochs * batches, batches)
