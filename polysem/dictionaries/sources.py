"""From what a user names as a dictionary to its reader, and from a language to its wordnet."""

import re
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from polysem.core.account import Account
from polysem.core.errors import PolysemError
from polysem.dictionaries import wordnets
from polysem.dictionaries.inventory import Inventory
from polysem.dictionaries.lift import lift_senses
from polysem.dictionaries.store import Items, Reader
from polysem.dictionaries.tei import tei_senses
from polysem.dictionaries.typed import typed_senses
from polysem.dictionaries.wiktionary import is_wiktionary, wiktionary_senses
from polysem.dictionaries.wordnet import WordNet
from polysem.download.fetch import downloaded
from polysem.download.wordnet import english_wordnet, with_princeton_offsets
from polysem.io.limits import LARGEST_TABLE
from polysem.io.packed import File, check_file, opened, unzipped
from polysem.io.tables import JSON_SUFFIXES, SUFFIXES, is_table, read_table
from polysem.io.xml import name_of, parse_xml
from polysem.text.languages import serves, stated_code

LARGE = 1 << 40  # the size of what is not on disk as one file
# In the manifest's source `omw`
TAB_FILES = {
    "de": "wikt/wn-wikt-deu.tab",
    "es": "wikt/wn-wikt-spa.tab",
    "fr": "fra/wn-data-fra.tab",
    "it": "ita/wn-data-ita.tab",
    "pt": "por/wn-data-por.tab",
    "ru": "wikt/wn-wikt-rus.tab",
}


class DictionarySource(NamedTuple):
    name: str
    identity: Any  # it changes with the content
    size: int
    read: Reader
    is_wordnet: bool = False  # so it has no function words


def find_source(given: str | Path) -> DictionarySource:
    path = Path(given).expanduser()
    if not path.exists() and str(given).lower() == "wordnet":
        path = english_wordnet()
    if not str(given).strip():
        raise PolysemError("the dictionary's name is empty")
    if path.exists():
        return _stored(path)
    if not isinstance(given, str) or "/" in given or path.suffix[1:2].isalpha():
        raise PolysemError(f"{path}: no such file or folder")
    return _lexicons(given)


def _stored(path: Path) -> DictionarySource:
    states = [file.stat() for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    identity = str(path.resolve()), [(s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in states]
    size, file = sum(state.st_size for state in states), unzipped(path)
    suffix = file.suffix.lower()

    def source(read: Reader, is_wordnet: bool = False) -> DictionarySource:
        return DictionarySource(path.resolve().name, identity, size, read, is_wordnet)

    if (path / "index.sense").exists():
        return source(
            lambda _: wordnets.princeton_senses(WordNet(with_princeton_offsets(path))), True
        )
    if suffix in JSON_SUFFIXES and is_wiktionary(file):
        return source(lambda _: wiktionary_senses(file))
    check_file(file, LARGEST_TABLE)
    if not path.is_dir() and suffix in (".xml", ".lift", ".tei") and not _is_lmf(file):
        return source(lambda account: _xml_senses(file, account))
    if path.is_dir() or suffix in (".xml", ".xz", ".tar", ".tgz"):
        return source(lambda account: wordnets.lmf_senses(path, account), True)
    if suffix == ".tab":
        return source(lambda account: wordnets.tab_senses(file, account=account), True)
    if is_table(file) or suffix == ".txt":
        return source(lambda account: typed_senses(read_table(file), account))
    if suffix == ".json":
        return source(lambda _: Inventory.load(path).senses())
    raise PolysemError(
        f"{path} is no dictionary: known are tables ({', '.join(SUFFIXES)}), inventories (.json), "
        "wiktextract's .jsonl, LIFT (.lift), TEI Lex-0 (.xml), "
        "and wordnets (.xml, .tab, or WordNet's folder)"
    )


def _is_lmf(file: File) -> bool:
    with opened(file) as stream:
        return b"LexicalResource" in stream.read(4096)


def _xml_senses(file: File, account: Account) -> Items:
    if (name := name_of(root := parse_xml(file))) == "lift":
        return lift_senses(root, account)
    if name in ("TEI", "TEI.2", "teiCorpus", "body", "entry"):
        return tei_senses(root, account)
    raise PolysemError(
        f"{file} is not a wordnet in WN-LMF, nor a dictionary in LIFT or TEI: its root is <{name}>"
    )


def _wn() -> Any:
    import wn

    wn.config.allow_multithreading = True  # the server asks from several threads, one at a time
    return wn


def _lexicons(name: str) -> DictionarySource:
    """Those that `wn` has installed under the name, or else all that its download holds."""
    import httpx

    wn = _wn()
    try:
        installed = sorted(wn.lexicons(lexicon=name), key=lambda x: _version(x.version))
        if newest := list({lexicon.id: lexicon for lexicon in installed}.values()):
            name = " ".join(lexicon.specifier() for lexicon in newest)
            return DictionarySource(
                name, name, LARGE, partial(wordnets.installed_senses, newest), True
            )
        project = wn.config.get_project_info(name)
        name, file = (
            f"{project['id']}:{project['version']}",
            project["cache"] or _download(wn, name),
        )
        return DictionarySource(name, name, LARGE, partial(wordnets.lmf_senses, file), True)
    except wn.ProjectError:
        raise PolysemError(
            f"{name} is neither a file nor a lexicon that wn knows, such as oewn:2024"
        ) from None
    except (wn.Error, httpx.HTTPError, OSError) as error:
        raise PolysemError(f"cannot download the wordnet {name}: {error}".splitlines()[0]) from None


def _version(version: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", version)))


def _download(wn: Any, name: str) -> Path:
    from wn.project import iterpackages

    file = Path(wn.download(name, add=False, progress_handler=None))
    try:
        list(iterpackages(file))
    except BaseException:  # wn would take the same bad file, such as an error page, on every run
        file.unlink(missing_ok=True)
        raise
    return file


def wordnet_of(language: str) -> str | Path | None:
    """The one that `wn` has installed, else the manifest's, else one that `wn` can download."""
    wn = _wn()

    def is_wanted(code: str | None) -> bool:
        return bool(code) and serves(stated_code(code) or code, language)

    installed = wn.lexicons() if wn.config.database_path.exists() else []
    if lexicons := [lexicon for lexicon in installed if is_wanted(lexicon.language)]:
        return str(lexicons[-1].specifier())
    if language in TAB_FILES:
        return downloaded("omw") / TAB_FILES[language]
    if known := [project for project in wn.projects() if is_wanted(project["language"])]:
        return f"{known[0]['id']}:{known[0]['version']}"
    return None
