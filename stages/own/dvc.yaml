# The sets under `own` in the root's params.yaml; with none, there is no stage here.
# The root's `track` depends on all of metrics/, so a plain `dvc repro` runs these too.
# Nothing is trained or chosen on a set, and only its scoring stage reads its labels.

vars: [../../params.yaml]

stages:
  # Induction, for a set in RUSSE's format

  prepare_wsi:
    foreach: ${own.wsi}
    do:
      wdir: &root ../..
      cmd: python -m stages.own.prepare_wsi ${key} "${item}"
      deps: [data/receipts/params, "${item}", stages/own/prepare_wsi.py, polysem/core, polysem/text,
             polysem/io, polysem/datasets]
      outs: ["data/own/wsi/${key}.parquet"]

  predict_wsi:
    foreach: ${own.wsi}
    do:
      wdir: *root
      cmd: python -m stages.own.predict_wsi ${key}
      deps: ["data/own/wsi/${key}.parquet", models/centerword, models/word_vectors,
             models/word_statistics.parquet, models/context_statistics.parquet,
             models/clustering.json, stages/own/predict_wsi.py, polysem/core, polysem/text,
             polysem/io, polysem/datasets, polysem/clustering, polysem/papers/centerword]
      params: [weights]
      outs: ["data/predictions/own/wsi/${key}": &git {cache: false}]

  score_wsi:
    foreach: ${own.wsi}
    do:
      wdir: *root
      cmd: python -m stages.own.score_wsi ${key} "${item}"
      deps: ["${item}", "data/predictions/own/wsi/${key}", stages/own/score_wsi.py, polysem/core,
             polysem/text, polysem/io, polysem/datasets]
      metrics: ["metrics/own/wsi/${key}.json": *git]

  # Disambiguation, for a set in the WSD framework's format

  prepare_wsd:
    foreach: ${own.wsd}
    do:
      wdir: *root
      cmd: python -m stages.own.prepare_wsd ${key} "${item.data}"
      deps: [data/receipts/params, "${item.data}", data/raw/wordnet, stages/own/prepare_wsd.py,
             polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/dictionaries]
      outs: ["data/own/wsd/${key}/uses"]

  encode:
    foreach: ${own.wsd}
    do:
      desc: Costly, so a revision param stands in for its code
      wdir: *root
      cmd: python -m stages.own.encode ${key}
      deps: ["data/own/wsd/${key}/uses"]
      params: [revision.encode, hardware, encoder]
      outs: ["data/own/wsd/${key}/states"]

  predict_wsd:
    foreach: ${own.wsd}
    do:
      wdir: *root
      cmd: python -m stages.own.predict_wsd ${key}
      deps: ["data/own/wsd/${key}/uses", "data/own/wsd/${key}/states", data/raw/wordnet,
             data/english, data/split, data/states/semcor, models/wsd/dece2s,
             models/wsd/bert_wordmatch, stages/own/predict_wsd.py, polysem/core, polysem/io,
             polysem/datasets, polysem/encoder, polysem/dictionaries, polysem/heads,
             polysem/papers/dece2s]
      outs: ["data/predictions/own/wsd/${key}": *git]

  score_wsd:
    foreach: ${own.wsd}
    do:
      wdir: *root
      cmd: python -m stages.own.score_wsd ${key} "${item.gold}"
      deps: ["${item.gold}", "data/own/wsd/${key}/uses", "data/predictions/own/wsd/${key}",
             data/raw/wordnet, stages/own/score_wsd.py, polysem/core, polysem/text, polysem/io,
             polysem/datasets, polysem/dictionaries]
      metrics: ["metrics/own/wsd/${key}.json": *git]
