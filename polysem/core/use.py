"""The one record that readers make and models take. Gold labels travel separately."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Use:
    """A word in a context: `text[start:end]` is the word. An empty span means "not found"."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str | None = None  # n, v, a or r
    id: str = ""
    language: str | None = None  # an ISO 639-1 code, where it is known

    @property
    def form(self) -> str:
        return self.text[self.start : self.end]
