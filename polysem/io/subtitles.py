"""What is said in SubRip and WebVTT subtitles, without times and tags."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from polysem.core.errors import PolysemError
from polysem.io.packed import File
from polysem.io.plain import read_text
from polysem.io.running_text import BREAK, PAUSE, Book, paragraphs

SILENCE = 3000  # milliseconds, after which a cue may start a sentence without a full stop
_CUE = re.compile(r"^[^\n]*-->[^\n]*(?:\n[^\n]+)*", re.MULTILINE)
_WORD_TIME, _READING = re.compile(r"<[\d:]+\.\d+>"), re.compile(r"<rt\b[^<]*(?:</rt>)?")
_NEW_SPEAKER = re.compile(r"^(?:[-–—](?!\d)|>>)\s*")
_SENTENCE_END = re.compile(r"(?:(?<!\.)\.|[!?。！？؟।♪\]])[\"'”’»)」]*$")


def read_subtitles(file: File) -> Book:
    """A sentence runs across cues."""
    import pysubs2

    text, kind = re.sub(r"\r\n?", "\n", read_text(file)), file.suffix.lower()[1:]
    is_rolling, is_empty = bool(_WORD_TIME.search(text)), text.strip() in ("", "WEBVTT")
    if kind == "vtt":  # pysubs2 takes notes and cues' names for text, and words' times for cues
        text = "\n\n".join(_CUE.findall(_READING.sub("", _WORD_TIME.sub("", text))))
    # pysubs2 takes a number that ends a cue for the next cue's, so each gets one more.
    text = re.sub(r"\n\n(?=[^\n]*-->)|\Z", "\n\n0\n", text.rstrip())
    cues = pysubs2.SSAFile.from_string(text, format_=kind)
    if not cues and not is_empty:
        raise PolysemError(f"{file} has no cue with times, as .{kind} subtitles have")
    return Book(paragraphs(_marked(cues, is_rolling)), {})


def _marked(cues: Any, is_rolling: bool) -> Iterator[str]:
    """Rolling captions, as speech recognition makes them, show each line again in the next cue."""
    last_line, last_time = "", 0
    for cue in cues:
        yield PAUSE * (cue.start - last_time > SILENCE)
        for line in filter(None, map(str.strip, unescape(cue.plaintext).splitlines())):
            if not (is_rolling and line == last_line):
                yield _NEW_SPEAKER.sub(PAUSE, line) + BREAK
            last_line = line
        yield PAUSE * bool(_SENTENCE_END.search(last_line))
        last_time = cue.end
