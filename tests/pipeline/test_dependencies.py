"""A missing dependency is a stale result, and a needless one is an hour lost."""

import re
from pathlib import Path

import pytest
from auditing import unlisted
from dependencies import BY_REVISION, PIPELINES, code_of, dependency, reachable_source
from support import ROOT

from polysem.core.params import read_params
from shipped import check_params as shipped_params
from stages import check_params as root_params

STAGES = {
    f"{pipeline}:{name}": stage.get("do", stage)
    for pipeline in PIPELINES
    for name, stage in read_params(ROOT / pipeline)["stages"].items()
}


def module(stage):
    return re.match(r"python -m ([\w.]+)", STAGES[stage]["cmd"])[1]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_lists_the_packages_that_it_imports(stage):
    listed = {
        dep for dep in STAGES[stage]["deps"] if dep.startswith("polysem/") or dep.endswith(".py")
    }
    used = set() if module(stage) in BY_REVISION else set(map(dependency, code_of(module(stage))))
    assert listed == used
    assert not used & {"polysem", "polysem/cli", "polysem/pretrained"}


def test_a_stage_opens_only_the_data_that_it_lists(project, reads):
    assert "data/split/dev.key" in reads["train_dece2s"]
    assert not unlisted(project / "dvc.lock", reads)


def test_a_shipped_stage_opens_only_the_data_that_it_lists(shipped_project, shipped_reads):
    assert "data/split/dev.key" in shipped_reads["calibrate@fast"]
    assert not unlisted(shipped_project / "shipped/dvc.lock", shipped_reads)


def test_the_pipelines_stay_short():
    lines = [len(Path(file).read_text().splitlines()) for file in PIPELINES]
    assert lines[0] <= 280 and max(lines) <= 500
    assert len(read_params(Path("dvc.yaml"))["stages"]) <= 28
    helpers = [file.as_posix() for file in Path().glob("s*/_[a-z]*.py")]
    assert helpers == ["stages/_main.py"]


@pytest.mark.parametrize("stage", [name for name in STAGES if not name.startswith("studies")])
def test_a_stage_lists_the_sections_that_it_reads(stage):
    listed = STAGES[stage].get("params", [])
    names = {name for name in listed if isinstance(name, str)}
    files = [keys for entry in listed if isinstance(entry, dict) for keys in entry.values()]
    if files == [None]:
        assert module(stage).partition(".")[2] in ("check_params", "track")
        return
    code, sections = reachable_source(module(stage)), root_params.SECTIONS + shipped_params.SECTIONS
    read = {s.section for s in sections if re.search(rf"\b{s.__name__}\.load\(", code)}
    if "revision" in read:
        read = read - {"revision"} | {f"revision.{BY_REVISION[module(stage)]}"}
    assert names | {key for keys in files for key in keys if "${key}" not in key} == read
