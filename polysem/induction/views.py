"""Vectors of a word's contexts, which a method can set beside the weighted sum of word vectors."""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from polysem.core.use import Use
from polysem.core.vectors import Vectors
from polysem.model.model import Model
from polysem.model.splitting import forms_of, without_forms
from polysem.text.forms import hide_target
from polysem.text.languages import ENGLISH
from polysem.text.russian import CENTERWORD
from polysem.text.typography import LONGEST_WORD

# Each is a property of `Views`, and a key under which an entry of `cluster.methods` lists shares.
VIEWS = ("decoder", "state", "head", "formless", "topic")
HEAD, FORMLESS, TOPIC = WORDLESS = "head", "formless", "formless_topic"  # methods for any language
TOKEN_CHARACTERS = 12  # on average at most: attention's memory grows with the square of the pieces


class Views:
    """Each has a row for each use, and is computed only if it is asked for."""

    def __init__(self, model: Model, uses: Sequence[Use], senses: Vectors | None = None) -> None:
        self._model, self._uses, self._senses = model, uses, senses

    @cached_property
    def head(self) -> Vectors:
        """The sense vectors."""
        if self._senses is not None:
            return self._senses
        return self._model.vectors(self._uses, is_kept=True)

    @property
    def formless(self) -> Vectors:
        """Those, less some of what all uses of the same inflected form share."""
        spec = self._model.induction
        return without_forms(self.head, forms_of(self._uses), spec.form_share, spec.form_doubt)

    @property
    def state(self) -> Vectors:
        """The encoder's own state of the target, standardised, which shows what the head adds."""
        language = self._uses[0].language or ENGLISH
        head, windows = self._model.heads(language)[0], self._model.windows(self._uses, language)
        return head.projection.standardized(head.inputs(windows, is_kept=True))

    @property
    def topic(self) -> Vectors:
        return self._model.topics(self._uses, is_kept=True)[:, : self._model.topic_width]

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
        side = self._model.induction.weights["side"]
        return [_near_target(hide_target(use), side) for use in self._uses]

    @cached_property
    def _guesses(self) -> tuple[list[Vectors], Vectors]:
        return self._model.centerword.attend(self.tokens)


def _near_target(tokens: list[str], side: int) -> list[str]:
    middle = tokens.index(CENTERWORD) if CENTERWORD in tokens else 0
    left, right = tokens[:middle][::-1], tokens[middle:]

    def near(outward: list[str], most: int) -> list[str]:
        # Interned, there is one string for each word, however many contexts.
        short = [sys.intern(token[:LONGEST_WORD]) for token in outward[:most]]
        return short[: sum(n <= TOKEN_CHARACTERS * most for n in accumulate(map(len, short))) or 1]

    return near(left, side)[::-1] + near(right, side + 1)
