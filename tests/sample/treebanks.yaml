# Model-written and model-labelled. A word is FORM/UPOS, then its lemma if that differs, and for a
# particle its verb's number.
en_sample:
  - The/DET/the bank/NOUN has/AUX/have lent/VERB/lend money/NOUN
  - Mary/PROPN runs/VERB/run a/DET plant/NOUN
  - Two/NUM mice/NOUN/mouse ran/VERB/run away/ADV
de_sample:
  - Der/DET/der Boxer/NOUN gab/VERB/geben auf/ADP/auf/3
  - Anna/PROPN hat/AUX/haben alte/ADJ/alt Schlösser/NOUN/Schloss gesehen/VERB/sehen
  - Die/DET/der Banken/NOUN/Bank liegen/VERB auf/ADP dem/DET/der Weg/NOUN
es_sample:
  - Juan/PROPN vino/VERB/venir ayer/ADV
  - Los/DET/el bancos/NOUN/banco han/AUX/haber cerrado/VERB/cerrar
  - Ella/PRON/ella bebe/VERB/beber vinos/NOUN/vino dulces/ADJ/dulce
