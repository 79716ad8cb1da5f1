"""A person's labels, rows and permissions outlive a rerun, and a killed job leaves nothing."""

import stat
import subprocess
import sys
from pathlib import Path

import pytest

from polysem import PolysemWarning
from polysem.core import cache
from polysem.core.files import whole, write_lines
from polysem.io.authorship import Authorship
from polysem.io.output import RUSSE, write_table
from polysem.io.tables import table_from

COLUMNS = ["context", "predict_sense_id", "set_by", "model_sense_id"]
TEXTS = [
    "Из крана на кухне капала горячая вода.",
    "Открой кран и налей в чайник холодной воды.",
    "Портовые краны грузили контейнеры на баржу.",
    "Стрела подъёмного крана опустила груз на стройплощадку.",
]


def rows(*lines):
    return [dict(zip(COLUMNS, line.split(","), strict=False)) for line in lines]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(
    ("line", "is_by_user"),
    [
        ("x,tap,model,tap", False),
        ("x,1.0,model,1", False),
        ("x,2,model,1", True),
        ("x,1,user,1", True),
        ("x,,user,", False),
        ("x,tap,model", False),
        ("x,1,user", True),
        ("x,tap", True),
        ("x,1", False),
    ],
)
def test_who_set_a_label(line, is_by_user):
    assert Authorship(table_from(rows(line))).is_by_user(*rows(line)) == is_by_user


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".jsonl", ".json"])
@pytest.mark.parametrize("old", [["a,tap,model,1"], ["a,1,model,1", "b,1,model,1"]])
def test_a_table_with_more_is_kept(tmp_path, suffix, old):
    path = write_table(tmp_path / f"out{suffix}", COLUMNS, rows(*old))
    before = path.read_bytes()
    with pytest.warns(PolysemWarning, match="would be lost: the output is in"):
        written = write_table(path, COLUMNS, rows("a,2,model,2"))
    assert (written.name, path.read_bytes()) == (f"out.new{suffix}", before)
    assert write_table(written, COLUMNS, rows("a,3,model,3", "c,3,model,3")) == written


def test_an_untouched_output_is_replaced_but_not_one_edited_meanwhile(tmp_path):
    path = write_table(tmp_path / "out.tsv", COLUMNS, rows("a,1,model,1"), origin="input")
    assert write_table(path, COLUMNS, rows("b,1,model,1"), origin="input") == path

    def while_editing():
        yield from rows("b,1,model,1")
        path.write_text(path.read_text().replace("b\t1", "b\t2"))

    with pytest.warns(PolysemWarning, match="its labels"):
        assert write_table(path, COLUMNS, while_editing(), origin="input") != path
    assert "b\t2" in path.read_text()


def test_a_second_run_holds_only_a_person_s_labels(cli):
    lines = (f"кран;{t};{x}\n" for t, x in zip(TEXTS, ["tap", "", "crane", ""], strict=True))
    (path := Path("in.csv")).write_text(f"word;context;predict_sense_id\n{''.join(lines)}")
    assert "kept 2 labels" in cli("induce", path, "-o", path).err
    assert "kept 2 labels" in cli("induce", path, "-o", path).err
    assert "tap (1), crane (1)" in cli("inventory", path, "-o", "s.json").err
    assert "kept 4 labels" in cli("induce", path, "-o", path, "--keep-labels").err
    path.write_text(path.read_text().replace("воды.;tap", "воды.;7"))
    found = cli("induce", path, "--json").rows
    assert [row["set_by"] for row in found] == ["user", "user", "user", "model"]
    assert (found[1]["predict_sense_id"], list(Path().glob("*.new*"))) == ("7", [])


def test_formulas_in_tsv(tmp_path):
    formulas = ["=1", "+SUM(A1)", "-2+cmd|x", "@СУММ(1)"]
    exact = ["+1 for the bank", "@home", "- a bank (river)", "-5", "a=f(x)"]
    cells = [{"context": text} for text in formulas + exact]
    lines = write_table(tmp_path / "a.tsv", ["context"], cells).read_text().splitlines()
    assert lines[1:] == [f"'{text}" for text in formulas] + exact
    assert "'" not in write_table(tmp_path / "russe.tsv", RUSSE, cells).read_text()


def test_permissions_and_links_stay(tmp_path):
    write_lines(file := tmp_path / "data/file", ["old"])
    file.chmod(0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_lines(link, ["new"])
    assert (link.is_symlink(), file.read_text(), mode(file)) == (True, "new\n", 0o600)


def test_the_cache_is_private_also_where_it_exists(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEM_CACHE", str(tmp_path))
    (tmp_path / "journals").mkdir(0o755)
    assert mode(cache.entry("contexts", "key").parent) == mode(tmp_path / "journals") == 0o700


def test_a_killed_job_s_file_goes_and_a_running_one_s_stays(tmp_path):
    code = """import os, pathlib, sys; from polysem.core.files import whole
with whole(pathlib.Path(sys.argv[1])) as partial: partial.write_text("half"); os._exit(1)"""
    subprocess.run([sys.executable, "-c", code, tmp_path / "killed"], check=False)
    assert list(tmp_path.rglob("killed"))
    with whole(tmp_path / "first") as partial:
        partial.write_text("first")
        write_lines(tmp_path / "second", ["second"])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first", "second"]
