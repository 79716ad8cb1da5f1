"""Good dictionary examples, in the manner of GDEX, picked by maximal marginal relevance."""

from collections.abc import Mapping, Sequence

import regex

EXAMPLES = 3  # of a finding
SHORTEST, LONGEST = 5, 30  # words
MOST_SHARED = 0.6  # of two sentences' words: over that, one repeats the other
VARIETY = 0.5  # the weight of shared words, against a merit between 0 and 1
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]{1,2}|\p{Thai}{1,4}|\w+")
_WHOLE = regex.compile(r"""[-–—\s"'“„‘«(「¿¡]*[\p{Lu}\p{Lt}\p{Lo}].*[.!?…。！？؟।]["'”“’»)」]*""")


def good_examples(
    sentences: Mapping[int, str], merits: Mapping[int, float], sources: Sequence[str]
) -> list[int]:
    """Whole sentences of modest length come first, then those of a new source, and then those
    with most merit and the fewest words of the ones before. All three are by the use's number.
    """
    words = {n: _WORD.findall(text.casefold()) for n, text in sentences.items()}
    faults = {
        n: (not _WHOLE.fullmatch(text.strip())) + (not SHORTEST <= len(words[n]) <= LONGEST)
        for n, text in sentences.items()
    }
    shared, chosen = dict.fromkeys(sentences, 0.0), list[int]()
    while shared and len(chosen) < EXAMPLES:
        cited = {sources[n] for n in chosen}
        costs = {
            n: (faults[n], sources[n] in cited, VARIETY * shared[n] - merits[n]) for n in shared
        }
        chosen.append(best := min(costs, key=costs.__getitem__))
        shared = {n: max(x, _jaccard(words[n], words[best])) for n, x in shared.items()}
        shared = {n: x for n, x in shared.items() if x <= MOST_SHARED and n != best}
    return chosen


def _jaccard(first: Sequence[str], second: Sequence[str]) -> float:
    return len({*first} & {*second}) / (len({*first, *second}) or 1)
