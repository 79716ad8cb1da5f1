"""The sense head's vector, less some of what all uses of the same inflected form share."""

from polysem.induction.source import Floats, Source
from polysem.induction.splitting import forms_of, without_forms


def vectors(source: Source) -> Floats:
    p = source.params
    return without_forms(source.senses, forms_of(source.uses), p.form_share, p.form_doubt)
