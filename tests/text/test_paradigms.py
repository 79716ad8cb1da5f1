"""Rules by analogy, against a table that is small enough to count by hand."""

from polysem.text.morphologies.paradigms import Paradigms, Verbs

VERBS = ["porter", "chanter", "monter", "rester"]
TABLE = {form: verb for verb in VERBS for form in (verb, verb[:-1], verb[:-1] + "z")}
TABLE |= {"porte": "porte", "portes": "porte", "tables": "table", "table": "table", "mer": "mer"}


def test_a_form_that_the_table_gives_to_a_noun_may_be_the_verb_s():
    paradigms = Paradigms("by hand", TABLE.items, Verbs("er", "ez"))
    assert [paradigms.pos(word) for word in ("porter", "mer", "nul")] == ["vx", "narf", ""]
    # Three of the four verbs in -er keep their form in -e, and both nouns in -e have one in -es.
    assert list(paradigms.analogies("porte")) == [("porter", "vx", 0.75)]
    assert list(paradigms.analogies("vannes")) == [("vanne", "narf", 1)]
    assert paradigms.forms("sauter") == {"saute", "sautez"}
