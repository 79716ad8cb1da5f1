"""Models that a released main stored still open, and give that main's answers."""

import pytest
from support import ROOT, shell

import polysem
from polysem import models

RELEASES = ["aa031b7"]


@pytest.fixture(params=RELEASES)
def released(request, tmp_path, monkeypatch, inputs):
    command = ["git", "archive", "-o", tmp_path / "old.tar", request.param, "polysem/pretrained"]
    if shell(ROOT, *command, check=False).returncode:
        pytest.skip("needs the repository's history")
    shell(tmp_path, "tar", "xf", "old.tar")
    monkeypatch.setattr(models, "SHIPPED", tmp_path / "polysem/pretrained")


def test_a_released_model_answers(released):
    old, river = polysem.Disambiguator(), "We moored the canoe on the muddy bank of the stream."
    assert old.disambiguate(river, "bank")[0].sense_key == "bank%1:17:01::"
    assert not old.compare("She paid her wages into the bank.", river, "bank").same
    contexts = ["Из крана течёт вода.", "Башенный кран поднял плиту."]
    assert [cluster.sense for cluster in polysem.Inducer().induce("кран", contexts)] == [1, 2]
