"""Word senses, reproducibly. The names in `__all__` are the public API; all else may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from polysem.core.account import Account
from polysem.core.comparison import Comparison
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.frames import to_frame
from polysem.core.use import Use

if TYPE_CHECKING:
    from polysem.audit.ranking import Audit
    from polysem.audit.results import EntryAudit, Finding
    from polysem.change.ranking import Changes
    from polysem.change.results import SenseChange, WordChange
    from polysem.corpus.corpus import Corpus
    from polysem.corpus.profiles import SenseProfile
    from polysem.corpus.shares import Share
    from polysem.corpus.study import Study
    from polysem.dictionaries.dictionary import Dictionary
    from polysem.dictionaries.inventory import Example, Inventory
    from polysem.dictionaries.sense import Sense
    from polysem.dictionaries.several import Dictionaries
    from polysem.disambiguation.disambiguator import Disambiguator
    from polysem.disambiguation.results import Alternative, Result
    from polysem.evaluation.evaluation import Evaluation
    from polysem.evaluation.results import ScoredRow, Scores
    from polysem.induction.inducer import Cluster, Inducer
    from polysem.model.sense_space import Embedding, SenseSpace
    from polysem.workbench.desk import Desk
    from polysem.workbench.workspace import Workspace

__all__ = [
    "Account",
    "Alternative",
    "Audit",
    "Changes",
    "Cluster",
    "Comparison",
    "Corpus",
    "Desk",
    "Dictionaries",
    "Dictionary",
    "Disambiguator",
    "Embedding",
    "EntryAudit",
    "Evaluation",
    "Example",
    "Finding",
    "Inducer",
    "Inventory",
    "PolysemError",
    "PolysemWarning",
    "Result",
    "ScoredRow",
    "Scores",
    "Sense",
    "SenseChange",
    "SenseProfile",
    "SenseSpace",
    "Share",
    "Study",
    "Use",
    "WordChange",
    "Workspace",
    "to_frame",
]

# These import torch or pandas, which takes seconds.
_MODULES = {
    "audit.ranking": "Audit",
    "audit.results": "EntryAudit Finding",
    "change.ranking": "Changes",
    "change.results": "SenseChange WordChange",
    "corpus.corpus": "Corpus",
    "corpus.profiles": "SenseProfile",
    "corpus.shares": "Share",
    "corpus.study": "Study",
    "dictionaries.inventory": "Example Inventory",
    "dictionaries.pickling": "Dictionary Dictionaries",
    "dictionaries.sense": "Sense",
    "disambiguation.disambiguator": "Disambiguator",
    "disambiguation.results": "Alternative Result",
    "evaluation.evaluation": "Evaluation",
    "evaluation.results": "ScoredRow Scores",
    "induction.inducer": "Cluster Inducer",
    "model.sense_space": "Embedding SenseSpace",
    "workbench.desk": "Desk",
    "workbench.workspace": "Workspace",
}
_LAZY = {name: module for module, names in _MODULES.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'polysem' has no attribute {name!r}")
    return getattr(import_module(f"polysem.{_LAZY[name]}"), name)
