"""The public classes and the spaCy component, carried to other processes."""

import pickle
import sys

import pytest
import spacy
from support import ROOT, shell

from polysem import Dictionaries, Dictionary, Disambiguator, Inducer, Sense, SenseSpace
from polysem.core.locations import mirror_dir

pytestmark = pytest.mark.skipif(not mirror_dir(), reason="needs WordNet: set POLYSEM_MIRROR")

TEXTS = ["The cat caught a mouse.", "Click the left mouse button.", "The geese flew south."]
SENSES = [
    Sense("mouse", "animal", "a small rodent"),
    Sense("mouse", "device", "a device that moves a computer's cursor"),
]


@pytest.fixture(scope="module")
def space():
    return SenseSpace("fast")


def carried(value):
    data = pickle.dumps(value)
    assert len(data) < 2000
    return pickle.loads(data)


def test_a_pickle_names_the_model_which_is_loaded_once(space):
    assert carried(space) is carried(SenseSpace("fast"))
    assert (carried(space).model, carried(Inducer(space)).model) == ("fast", "fast")
    model = Disambiguator(space, dictionary=SENSES, min_score=0.1)
    assert (copy := carried(model)) is carried(model)
    assert copy.fingerprint == model.fingerprint
    assert [r.sense_key for [r] in copy.stream(TEXTS[:2], "mouse")] == ["animal", "device"]


def test_dictionaries_by_name_or_by_their_senses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / "d.csv").write_text("word,sense,definition\nmouse,eye,a black eye\n")
    data = pickle.dumps(Dictionaries(["d.csv", Dictionary(SENSES)], merge=True))
    assert b"black eye" not in data
    monkeypatch.chdir(ROOT)
    assert [s.id for s in pickle.loads(data).senses("mouse")] == ["eye", "animal", "device"]
    file.write_text("word,sense,definition\nmouse,person,a timid person\n")
    assert [sense.id for sense in carried(Dictionary(file))] == ["person"]
    assert carried(Dictionaries([file, "wordnet"])).name == "d.csv + wordnet"


@pytest.mark.parametrize(
    ("pipeline", "setting", "expected"),
    [("de", None, "de"), ("de", "nl", "nl"), ("xx", None, "en")],
)
def test_the_component_takes_the_pipeline_s_language(tmp_path, pipeline, setting, expected):
    (file := tmp_path / "d.csv").write_text("word,sense,definition\nbank,lender,a lender\n")
    nlp = spacy.blank(pipeline)
    config = {"model": "fast", "dictionary": str(file), "language": setting, "min_score": 0.0}
    component = carried(nlp.add_pipe("polysem", config=config))
    doc = component(nlp.make_doc("The bank lends money to the farmers."))
    assert doc[1]._.sense["language"] == expected


SPACY = f"""
import multiprocessing, sys, spacy, torch
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    torch.set_num_threads(2)
    (nlp := spacy.blank("en")).add_pipe("polysem", config={{"model": "fast"}})
    for processes in (1, 2):
        docs = nlp.pipe({TEXTS}, n_process=processes, batch_size=2)
        print([[span._.sense["sense_key"] for span in doc.spans["senses"]] for doc in docs])
"""


@pytest.mark.slow
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_pipeline_in_two_processes_after_one(tmp_path, start, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "run.py").write_text(SPACY)
    one, two = shell(tmp_path, sys.executable, "run.py", start, timeout=200).stdout.splitlines()
    assert (two, "goose%1:05:00::" in one) == (one, True)


@pytest.mark.slow
def test_a_corpus_on_a_dask_cluster(space):
    import dask.bag
    from dask.distributed import Client

    def senses(texts, model):
        return [(id(model), [r.sense_key for r in results]) for results in model.stream(texts)]

    model, corpus = Disambiguator(space), TEXTS * 4
    options = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, **options):
        found = (
            dask.bag.from_sequence(corpus, npartitions=6).map_partitions(senses, model).compute()
        )
    assert [keys for _, keys in found] == [keys for _, keys in senses(corpus, model)]
    assert "goose%1:05:00::" in found[2][1]
    assert len({copy for copy, _ in found}) <= 2
