"""Which files the stages open through Python, declared or not."""

import os
import sys
from collections import defaultdict

from support import ROOT, overlap

from polysem.core.params import read_params

PRELOADED = sys.executable, ROOT / "tests/pipeline/audit/preloaded.py"  # needs `audited`


def audited(log):
    """The environment of a `dvc repro` whose stages note their reads in `log`."""
    return os.environ | {"PYTHONPATH": f"{ROOT}/tests/pipeline/audit", "READS_LOG": str(log)}


def by_stage(log):
    found = defaultdict(set)
    for line in log.read_text().splitlines():
        stage, path = line.split("\t")
        if not path.endswith(".partial"):  # its own temporary folder, opened to be deleted
            found[stage.rpartition(":")[2]].add(path)
    return dict(found)


def unlisted(lock, reads):
    """By stage, what it read and does not depend on. A download may read the mirror."""
    locked, found = read_params(lock)["stages"], {}
    for name, paths in reads.items():
        listed = [entry["path"] for entry in locked[name]["deps"] + locked[name]["outs"]]
        unknown = {path for path in paths if not any(overlap(path, x) for x in listed)}
        if unknown and not name.startswith("download"):
            found[name] = unknown
    return found
