"""The sense head's vector, less some of what all uses of the same inflected form share."""

import pandas as pd

from polysem.induction.source import Floats, Source

SHARE = 0.5  # not all of it: some senses do prefer a form
DOUBT = 3  # uses; a rare form's mean is mostly noise


def vectors(source: Source) -> Floats:
    senses = source.senses
    forms = pd.DataFrame(senses - senses.mean(0)).groupby([u.form.lower() for u in source.uses])
    trust = forms[0].transform("size").to_numpy()[:, None]
    return (senses - SHARE * trust / (trust + DOUBT) * forms.transform("mean").to_numpy()).astype(
        "f"
    )
