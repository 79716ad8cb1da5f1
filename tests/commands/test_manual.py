"""The examples in the README and in the manual's pages on each job are run, in order."""

import re
import shlex
from pathlib import Path

import pytest
from support import ROOT

PAGES = (
    "disambiguate dictionaries induce corpus change audit "
    "compare embed languages evaluate score python"
)


@pytest.mark.parametrize("page", ["README", *(f"docs/{name}" for name in PAGES.split())])
def test_examples(cli, page):
    """A block with `title=NAME` is a file. In a console block, output follows each `$` line."""
    text = (ROOT / f"{page}.md").read_text(encoding="utf-8")
    blocks, names = re.findall(r"```(\w+)(?: title=(\S+))?\n(.*?)```", text, re.DOTALL), {}
    assert blocks
    for language, title, body in blocks:
        if title:
            Path(title).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(body, names)
        elif language == "console":
            for command, shown in re.findall(r"^\$ polysem (.*)\n((?:[^$].*\n)*)", body, re.M):
                done = cli(*shlex.split(command))
                assert done.status == 0, done.err
                for part in shown.split("..."):
                    assert " ".join(part.split()) in " ".join((done.out + done.err).split())
