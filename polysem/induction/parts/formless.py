"""The sense head's vector, less some of what all uses of the same inflected form share."""

import pandas as pd

from polysem.induction.source import Floats, Source


def vectors(source: Source) -> Floats:
    senses = source.senses
    forms = pd.DataFrame(senses - senses.mean(0)).groupby([u.form.lower() for u in source.uses])
    trust = forms[0].transform("size").to_numpy()[:, None]
    share = source.params.form_share * trust / (trust + source.params.form_doubt)
    return (senses - share * forms.transform("mean").to_numpy()).astype("f")
