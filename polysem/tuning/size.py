"""One of a project's sizes, before its settings are written: its heads over the stored states."""

from collections.abc import Container, Mapping
from pathlib import Path

from polysem.core.use import Use
from polysem.senses.projection import Projection, Vectors
from polysem.senses.space import joined, of_language
from polysem.senses.target_encoder import TargetEncoder
from polysem.space_training.params import ENCODERS, LanguageParams, Routes
from polysem.space_training.sets import Reading
from polysem.space_training.sizes import FOLDERS


class Size:
    """`heads` stand in for the stored ones."""

    def __init__(self, name: str, heads: Mapping[str, Projection] | None = None) -> None:
        self._heads = heads or {}
        self.folder, self.tagged_by = FOLDERS[name], ENCODERS[name][0]
        self.routes: Routes = getattr(LanguageParams.load(), name)

    def head(self, encoder: str) -> Projection:
        if encoder in self._heads:
            return self._heads[encoder]
        return Projection.load(self._home(encoder))

    def reader(self, encoder: str) -> TargetEncoder:
        """For text that has no stored states."""
        return TargetEncoder(self._home(encoder))

    def _home(self, encoder: str) -> Path:
        own = self.folder / "heads" / encoder
        return own if own.exists() else FOLDERS["default"] / "heads" / encoder

    def vectors(
        self, language: str, name: str, ids: Container[str] | None = None
    ) -> tuple[list[Use], Vectors]:
        """A stored set's uses, or those with these ids, through the heads that serve a language."""
        parts = []
        for encoder in of_language(self.routes, language):
            head = self.head(encoder)
            uses, inputs = Reading.of(encoder, head).load(name, ids)
            parts.append(head.project(inputs))
        return uses, joined(parts)
