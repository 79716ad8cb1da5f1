"""Running text from Treebank-style tokens, so that models train on what users type."""

import re
from collections.abc import Iterable

SPELLINGS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
QUOTES = {"``", "''", '"'}
OPENING = {"``", "`", "(", "[", "-LRB-", "-LSB-", "$"}
CLOSING = re.compile(r"[.,;:!?%)\]]+|''|-R[RS]B-|n't|'(s|re|ve|ll|d|m)?", re.IGNORECASE)


def detokenize(tokens: Iterable[str]) -> tuple[str, list[tuple[int, int]]]:
    """Return the text, and each token's span in it. `_` inside a token becomes a space."""
    text, spans, attached = "", [], True
    for token in tokens:
        if token in QUOTES:  # the data sets also close a quotation with an opening mark
            token = "''" if text.count('"') % 2 or token == "''" else "``"
        if not attached and not CLOSING.fullmatch(token):
            text += " "
        word = SPELLINGS.get(token, token.replace("_", " "))
        spans.append((len(text), len(text) + len(word)))
        text += word
        attached = token in OPENING
    return text, spans
