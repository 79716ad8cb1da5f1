"""Vectors of a word's contexts, which a method can set beside the weighted sum of word vectors."""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.model.classifier import WordClassifier, features_of
from polysem.model.evidence import UseRows
from polysem.model.model import Model
from polysem.text.forms import hide_target
from polysem.text.russian import CENTERWORD
from polysem.text.typography import LONGEST_WORD

# Each is a property of `Views`, and a key under which an entry of `cluster.methods` lists shares.
VIEWS = ("decoder", "state", "head", "formless", "topic")
HEAD, FORMLESS, TOPIC = WORDLESS = "head", "formless", "formless_topic"  # methods for any language
TOKEN_CHARACTERS = 12  # on average at most: attention's memory grows with the square of the pieces


class Views:
    """Each has a row for each use, and is computed only if it is asked for.

    With the uses' `vectors` at hand, as `Model.states` gives them, induction encodes nothing.
    """

    def __init__(
        self,
        model: Model,
        uses: Sequence[Use],
        vectors: tuple[Vectors, Vectors] | None = None,
        topics: Vectors | None = None,
    ) -> None:
        self.model, self.uses, self._vectors, self._topics = model, uses, vectors, topics
        self.are_given = vectors is not None

    def only(self, rows: Sequence[int]) -> "Views":
        """Those of these uses, with all that is known of them so far."""
        vectors = self.head[rows], self.state[rows]
        topics = None if self._topics is None else self._topics[rows]
        return Views(self.model, [self.uses[n] for n in rows], vectors, topics)

    def _encoded(self) -> tuple[Vectors, Vectors]:
        self._vectors = self._vectors or self.model.states(self.uses, is_kept=True)
        return self._vectors

    @property
    def head(self) -> Vectors:
        """The sense vectors."""
        return self._encoded()[0]

    @cached_property
    def formless(self) -> Vectors:
        return self.model.formless(self.head, self.uses)

    @property
    def state(self) -> Vectors:
        """The encoder's own state of the target, standardised, which shows what the head adds."""
        return self._encoded()[1]

    @property
    def has_topics(self) -> bool:
        """Whether induction may ask for them."""
        return bool(self.model.topic_width) and (not self.are_given or self._topics is not None)

    @property
    def topic(self) -> Vectors:
        """The context's and the word's, side by side."""
        if self._topics is None:
            self._topics = self.model.topics(self.uses, is_kept=True)
        return self._topics

    @property
    def rows(self) -> UseRows:
        """All that the scorer and the word's classifier read."""
        topics = self.topic if self.model.topic_width else self.head[:, :0]
        return UseRows.of(self.uses, self.head, topics, self.state)

    @cached_property
    def classifier(self) -> WordClassifier:
        return WordClassifier(features_of(self.rows, self.model.classifier), self.model.classifier)

    @property
    def decoder(self) -> Vectors:
        """The CENTERWORD decoder's output at the step that guesses the word."""
        return self._guesses[1]

    @property
    def attention(self) -> list[Vectors]:
        """Its weights for each context's `tokens`."""
        return self._guesses[0]

    @cached_property
    def tokens(self) -> list[list[str]]:
        side = self.model.induction.weights["side"]
        return [_near_target(hide_target(use), side) for use in self.uses]

    @cached_property
    def _guesses(self) -> tuple[list[Vectors], Vectors]:
        return self.model.centerword.attend(self.tokens)


def _near_target(tokens: list[str], side: int) -> list[str]:
    middle = tokens.index(CENTERWORD) if CENTERWORD in tokens else 0
    left, right = tokens[:middle][::-1], tokens[middle:]

    def near(outward: list[str], most: int) -> list[str]:
        # Interned, there is one string for each word, however many contexts.
        short = [sys.intern(token[:LONGEST_WORD]) for token in outward[:most]]
        return short[: sum(n <= TOKEN_CHARACTERS * most for n in accumulate(map(len, short))) or 1]

    return near(left, side)[::-1] + near(right, side + 1)
