"""What the search for change read, and why each row, use or word is in no score."""

from collections import Counter
from collections.abc import Mapping

from polysem.change.sample import Sample
from polysem.core.account import Account
from polysem.corpus.context_table import ContextTable
from polysem.corpus.groups import Grouping
from polysem.corpus.inputs import rows_account

NOT_DRAWN = "beyond the sample that --uses allows, or a context again"
FEW, SCREENED = "too few uses for a score", "screened out"


def of_words(samples: Mapping[str, Sample], unscored: Mapping[str, str]) -> Account:
    account = Account(Counter(word=len(samples)))
    for word, reason in unscored.items():
        account.leave_out("word", reason, [word])
    return account


def of_table(
    table: ContextTable, by: Grouping, samples: Mapping[str, Sample], unscored: Mapping[str, str]
) -> Account:
    reasons, names = dict[int, str](), dict[int, str]()
    for word in samples.keys() & table.groups.keys():
        drawn = {hit.place for hit in samples[word].drawn}
        refused = {hit.place: reason for hit, reason in samples[word].refused}
        for row in table.rows_of(word):
            unused = None if row.number in drawn else NOT_DRAWN
            unused = f"of a word left out, {unscored[word]}" if word in unscored else unused
            if fault := by.fault(row):
                reasons[row.number], names[row.number] = fault, by.cited(row.number, row)
            elif reason := refused.get(row.number) or unused:
                reasons[row.number] = reason
    return rows_account(table, reasons, names)


def of_texts(by: Grouping, samples: Mapping[str, Sample], unscored: Mapping[str, str]) -> Account:
    account = Account()
    account.add(by.account)
    for word, sample in samples.items():
        account.read["use"] += sample.forms
        for hit, reason in sample.refused:
            account.leave_out("use", reason, [f"{hit.use.form} in {hit.row['file']}"])
        rest = sample.forms - len(sample.refused)
        if word in unscored:
            account.leave_out("use", f"of a word left out, {unscored[word]}", count=rest)
        else:
            account.leave_out("use", NOT_DRAWN, count=rest - len(sample.drawn))
    return account
