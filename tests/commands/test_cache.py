import os
import resource
from pathlib import Path

import numpy as np
import pytest
from support import flip_a_bit

from polysem.core.cache import read, resumed, write
from polysem.core.errors import PolysemError, PolysemWarning
from polysem.core.files import whole


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path))
    for name in ("states/old", "states/used", "checkpoints/old", "data/wordnet/old", "notes/old"):
        write(tmp_path / name, {"a": np.zeros(125_000)})
        os.utime(tmp_path / name, (0, 0))
    read(tmp_path / "states/used")
    return lambda: {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()}


def test_the_cache_is_shown(cli, cache):
    assert "states 2 files, 2.0 MB" in " ".join(cli("cache").out.split())


def test_pruning_spares_what_is_in_use_and_what_is_not_ours(cli, cache):
    assert cli("cache", "prune", "--dry-run").out.startswith("would delete 2 files, 2.0 MB")
    assert len(cache()) == 5
    cli("cache", "prune")
    assert cache() == {"states/used", "data/wordnet/old", "notes/old"}
    cli("cache", "prune", "states", "data")
    assert "has no 'notes'" in cli("cache", "prune", "notes").err
    assert cache() == {"notes/old"}


def test_no_room_is_named_and_leaves_the_old_file(tmp_path, unwarned):
    write(path := tmp_path / "shard", {"a": np.ones(3)})
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, usual[1]))
    try:
        with (
            pytest.raises(PolysemError, match=r"cannot write .*shard.*make room"),
            whole(path) as partial,
        ):
            partial.write_bytes(bytes(8_000_000))
        with pytest.warns(PolysemWarning, match="cannot be written .File too large"):
            assert not write(path, {"a": np.zeros(1_000_000)})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (list(tmp_path.iterdir()), read(path)[0]["a"].tolist()) == ([path], [1, 1, 1])


def test_a_damaged_journal_line_is_redone(tmp_path):
    def run():
        return list(resumed(Path(tmp_path, "journal"), [10, 20], lambda n: [{"score": n}]))

    expected = run()
    flip_a_bit(tmp_path / "journal", -4)
    assert run() == expected == [[{"score": 10}], [{"score": 20}]]
