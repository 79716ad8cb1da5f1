# The model that ships: `dvc repro shipped/dvc.yaml`. Paths are relative to the project.
# A stage lists its data, then its script and the packages that it imports; a test checks those.
# An output marked *git is committed, and the others go into DVC's cache.

vars: ["../params.yaml:download"]

stages:
  check_params:
    desc: Refuse a misspelt or out-of-range param before anything else runs
    wdir: ..
    cmd: python -m shipped.check_params
    deps: [shipped/check_params.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
           polysem/disambiguation, polysem/induction, polysem/fitting, polysem/fitting/calibration,
           polysem/fitting/space, polysem/fitting/tagging, polysem/scoreboard]
    params: [shipped/params.yaml: null]
    outs: [shipped/data/receipts/params: {persist: true}]

  download:
    foreach: [mcl_wic, wngt, ntrex, ud, omw, masc, wiktionary_en, mucow, coarsewsd, elexis]
    do:
      wdir: ..
      cmd: python -m stages.download ${download.manifest} ${item} data/raw/${item}
      deps: [shipped/data/receipts/params, "${download.manifest}", stages/download.py, polysem/core,
             polysem/datasets, polysem/download]
      outs: ["data/raw/${item}"]

  prepare_suite:
    desc: The train and dev parts of the sets on which the scorer is fitted and chosen
    wdir: ..
    cmd: python -m shipped.prepare_suite
    deps: [data/raw/masc, data/raw/wiktionary_en, data/raw/mucow, data/raw/omw, data/raw/coarsewsd,
           data/raw/elexis, data/raw/wordnet, data/english, data/split,
           shipped/coarsewsd-senses.tsv, shipped/prepare_suite.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/training,
           polysem/dictionaries, polysem/heads, polysem/fitting, polysem/fitting/space]
    params: [shipped/params.yaml: [suite]]
    outs: [data/suite]

  # One space for uses and definitions, trained on English

  prepare_senses:
    wdir: ..
    cmd: python -m shipped.prepare_senses
    deps: [data/raw/wordnet, data/raw/wngt, data/raw/masc, data/suite, data/russe, data/english,
           data/split, shipped/prepare_senses.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/download, polysem/encoder, polysem/training,
           polysem/dictionaries, polysem/heads, polysem/fitting, polysem/fitting/space]
    params: [shipped/params.yaml: [sets]]
    outs: [data/sense_sets, data/definitions/uses]

  encode_definitions:
    desc: Costly, so revision.encode stands in for its code
    wdir: ..
    cmd: python -m shipped.encode_definitions
    deps: [data/definitions/uses]
    params: [revision.encode, hardware, shipped/params.yaml: [definition_encoder]]
    outs: [data/definitions/states]

  prepare_uses:
    foreach: ${encoders}
    do:
      wdir: ..
      cmd: python -m shipped.prepare_uses ${key}
      deps: [data/raw/ntrex, data/suite, data/definitions/uses, data/russe, data/english,
             data/split, data/sense_sets, shipped/prepare_uses.py, polysem/core, polysem/text,
             polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/training,
             polysem/dictionaries, polysem/heads, polysem/clustering, polysem/papers/centerword,
             polysem/papers/dece2s, polysem/model, polysem/fitting, polysem/fitting/space]
      params: [shipped/params.yaml: [sets, topics, "encoders.${key}"]]
      outs: ["data/encoders/${key}/uses"]

  encode:
    foreach: ${encoders}
    do:
      desc: Costly, so revision.encode stands in for its code
      wdir: ..
      cmd: python -m shipped.encode ${key}
      deps: ["data/encoders/${key}/uses"]
      params: [revision.encode, hardware, shipped/params.yaml: ["encoders.${key}.encoder"]]
      outs: ["data/encoders/${key}/states"]

  train_space:
    wdir: ..
    cmd: python -m shipped.train_space
    deps: [data/raw/wordnet, data/split, data/sense_sets, data/definitions,
           "data/encoders/${space.teacher}", shipped/train_space.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/training,
           polysem/dictionaries, polysem/heads, polysem/clustering, polysem/papers/centerword,
           polysem/papers/dece2s, polysem/model, polysem/fitting/space]
    params: [hardware, shipped/params.yaml: [space]]
    outs: [models/sense_space, shipped/metrics/curves/space.json: &git {cache: false}]
    metrics: [shipped/metrics/training/space.json: *git]

  train_heads:
    foreach: ${encoders}
    do:
      wdir: ..
      cmd: python -m shipped.train_heads ${key}
      deps: [data/raw/wordnet, data/split, data/sense_sets, data/definitions/uses,
             models/sense_space, "data/encoders/${space.teacher}", "data/encoders/${key}",
             shipped/train_heads.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/heads, polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/model, polysem/fitting/space]
      params: [hardware, shipped/params.yaml: [space, student, "encoders.${key}"]]
      outs: ["models/encoders/${key}", "shipped/metrics/encoders/${key}/curves": *git]
      metrics: ["shipped/metrics/encoders/${key}/training": *git]

  train_topics:
    wdir: ..
    cmd: python -m shipped.train_topics
    deps: [data/raw/wordnet, data/definitions, "data/encoders/${topics.encoder}",
           shipped/train_topics.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
           polysem/fitting/space]
    params: [shipped/params.yaml: [topics]]
    outs: [models/topics]

  # A tagger on each encoder's states

  prepare_words:
    wdir: ..
    cmd: python -m shipped.prepare_words
    deps: [data/raw/ud, data/raw/semcor, data/raw/wordnet, data/split/dev.key,
           shipped/prepare_words.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads, polysem/model,
           polysem/fitting/space, polysem/fitting/tagging]
    params: [shipped/params.yaml: [treebanks]]
    outs: [data/words]

  encode_words:
    foreach: ${encoders}
    do:
      desc: Costly, so revision.encode stands in for its code
      wdir: ..
      cmd: python -m shipped.encode_words ${key}
      deps: [data/words/uses]
      params: [revision.encode, hardware, shipped/params.yaml: ["encoders.${key}"]]
      outs: ["data/word_states/${key}"]

  train_tagger:
    foreach: ${encoders}
    do:
      wdir: ..
      cmd: python -m shipped.train_tagger ${key}
      deps: [data/words, "data/word_states/${key}", data/raw/wordnet, data/english/semcor.parquet,
             shipped/train_tagger.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/heads, polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/model, polysem/disambiguation, polysem/fitting, polysem/fitting/space,
             polysem/fitting/tagging]
      params: [shipped/params.yaml: [tagger, raw_text, space, student, "encoders.${key}"]]
      outs: ["models/taggers/${key}", "shipped/metrics/taggers/${key}/curves": *git]
      metrics: ["shipped/metrics/taggers/${key}/training": *git]

  # Each size's manifest

  calibrate:
    foreach: ${sizes}
    do:
      wdir: ..
      cmd: python -m shipped.calibrate ${key}
      deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
             data/raw/russe/wiki-wiki/train.csv, data/russe, data/vectors, models/clustering.json,
             data/raw/wordnet, data/split, data/sense_sets, data/english, data/definitions,
             data/suite, "data/encoders/${topics.encoder}", models/sense_space, models/topics,
             "data/encoders/${item.english}", "data/encoders/${item.other}",
             "models/encoders/${item.english}", "models/encoders/${item.other}",
             "models/taggers/${item.english}", "models/taggers/${item.other}", shipped/calibrate.py,
             polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/download,
             polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
             polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
             polysem/disambiguation, polysem/induction, polysem/fitting,
             polysem/fitting/calibration, polysem/fitting/space, polysem/fitting/tagging]
      params: [ward, shipped/params.yaml: [sets, student, topics, coarse, scorer, words, raw_text,
               compare, splitter, classifier, attestation, views, cluster, english_induction,
               "sizes.${key}"]]
      outs: ["models/${key}", "data/sizes/${key}", "shipped/metrics/choices/${key}.json": *git]
      metrics: ["shipped/metrics/scorers/${key}.json": *git]

  # What the commands answer

  predict_english:
    foreach: ${sizes}
    do:
      wdir: ..
      cmd: python -m shipped.predict_english ${key} ${item.system}
      deps: [data/raw/wordnet, data/english, "data/sizes/${key}/dev.key", "models/${key}",
             models/sense_space, models/topics, "models/encoders/${item.english}",
             "models/encoders/${item.other}", "models/taggers/${item.english}",
             "models/taggers/${item.other}", shipped/predict_english.py, polysem/core, polysem/text,
             polysem/text/morphologies, polysem/io, polysem/datasets, polysem/download,
             polysem/encoder, polysem/dictionaries, polysem/heads, polysem/clustering,
             polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
             polysem/disambiguation, polysem/induction, polysem/fitting]
      outs: ["shipped/data/dev/wsd/${item.system}.key",
             "shipped/data/dev/wic/${item.system}.dev.txt",
             "shipped/data/predictions/wsd/${item.system}.ALL.key": *git,
             "shipped/data/predictions/wic/${item.system}.test.txt": *git]

  predict_raw_text:
    wdir: ..
    cmd: python -m shipped.predict_raw_text
    deps: [data/raw/wordnet, data/english, models/default, models/sense_space, models/topics,
           "models/encoders/${sizes.default.english}", "models/encoders/${sizes.default.other}",
           "models/taggers/${sizes.default.english}", "models/taggers/${sizes.default.other}",
           shipped/predict_raw_text.py, polysem/core, polysem/text, polysem/text/morphologies,
           polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/dictionaries,
           polysem/heads, polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s,
           polysem/model, polysem/disambiguation, polysem/induction, polysem/fitting]
    outs: [shipped/data/raw_text_scores.json, shipped/data/predictions/raw_text: *git]

  predict_russian:
    wdir: ..
    cmd: python -m shipped.predict_russian
    deps: [data/russe, data/raw/mcl_wic/dev.ru-ru.data, data/sizes/default/clusters,
           data/definitions, "data/encoders/${sizes.default.other}", models/default,
           models/sense_space, models/topics, "models/encoders/${sizes.default.english}",
           "models/encoders/${sizes.default.other}", models/centerword, models/word_vectors,
           models/word_statistics.parquet, models/context_statistics.parquet,
           "models/taggers/${sizes.default.english}", "models/taggers/${sizes.default.other}",
           shipped/predict_russian.py, polysem/core, polysem/text, polysem/text/morphologies,
           polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/training,
           polysem/dictionaries, polysem/heads, polysem/clustering, polysem/papers/centerword,
           polysem/papers/dece2s, polysem/model, polysem/disambiguation, polysem/induction,
           polysem/fitting, polysem/fitting/calibration, polysem/fitting/space,
           polysem/fitting/tagging]
    params: [shipped/params.yaml: [topics]]
    outs: [shipped/data/dev/wsi, shipped/data/predictions/wsi: *git,
           shipped/data/predictions/mcl_wic: *git]

  # Scores

  score_wsi:
    wdir: ..
    cmd: python -m stages.score_wsi shipped
    deps: [data/raw/russe, shipped/data/dev/wsi, shipped/data/predictions/wsi, stages/score_wsi.py,
           polysem/core, polysem/text, polysem/io, polysem/datasets]
    metrics: [shipped/metrics/wsi.json: *git]

  score_wsd:
    wdir: ..
    cmd: python -m stages.score_wsd shipped
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wordnet, data/english/all_words.parquet,
           data/split, shipped/data/dev/wsd, shipped/data/predictions/wsd, stages/score_wsd.py,
           polysem/core, polysem/io, polysem/datasets, polysem/dictionaries]
    metrics: [shipped/metrics/wsd.json: *git, shipped/metrics/wsd_pos.json: *git,
              shipped/metrics/wsd_rarity.json: *git]

  score_wic:
    wdir: ..
    cmd: python -m stages.score_wic shipped
    deps: [data/raw/wic/dev/dev.gold.txt, data/raw/wic/test/test.gold.txt, data/english/wic.parquet,
           shipped/data/dev/wic, shipped/data/predictions/wic, stages/score_wic.py, polysem/core,
           polysem/text, polysem/io, polysem/datasets]
    metrics: [shipped/metrics/wic.json: *git]

  score_raw_text:
    wdir: ..
    cmd: python -m shipped.score_raw_text
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/english/all_words.parquet,
           shipped/data/predictions/raw_text, shipped/data/raw_text_scores.json,
           shipped/score_raw_text.py, polysem/core, polysem/io, polysem/datasets]
    metrics: [shipped/metrics/raw_text.json: *git]

  score_suite:
    foreach: ${sizes}
    do:
      wdir: ..
      cmd: python -m shipped.score_suite ${key}
      deps: [data/raw/masc, data/raw/wiktionary_en, data/raw/mucow, data/raw/omw,
             data/raw/coarsewsd, data/raw/elexis, data/raw/wordnet, data/english, data/split,
             shipped/coarsewsd-senses.tsv, data/raw/wsd_eval/ALL/ALL.gold.key.txt, "models/${key}",
             models/sense_space, models/topics, "models/encoders/${item.english}",
             "models/encoders/${item.other}", "models/taggers/${item.english}",
             "models/taggers/${item.other}", shipped/score_suite.py, polysem/core, polysem/text,
             polysem/text/morphologies, polysem/io, polysem/datasets, polysem/download,
             polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
             polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
             polysem/disambiguation, polysem/fitting, polysem/fitting/space]
      params: [shipped/params.yaml: [suite]]
      metrics: ["shipped/metrics/suite/${key}.json": *git]

  score_words:
    wdir: ..
    cmd: python -m shipped.score_words
    deps: [data/raw/ud, data/raw/omw, data/raw/wordnet, models/default, models/sense_space,
           models/topics, "models/encoders/${sizes.default.english}",
           "models/encoders/${sizes.default.other}", "models/taggers/${sizes.default.english}",
           "models/taggers/${sizes.default.other}", shipped/score_words.py, polysem/core,
           polysem/text, polysem/text/morphologies, polysem/io, polysem/datasets, polysem/download,
           polysem/encoder, polysem/dictionaries, polysem/heads, polysem/clustering,
           polysem/papers/centerword, polysem/papers/dece2s, polysem/model, polysem/disambiguation,
           polysem/corpus]
    metrics: [shipped/metrics/words.json: *git]

  score_mcl_wic:
    wdir: ..
    cmd: python -m shipped.score_mcl_wic
    deps: [data/raw/mcl_wic/dev.ru-ru.gold, shipped/data/predictions/mcl_wic,
           shipped/score_mcl_wic.py, polysem/core, polysem/text, polysem/io, polysem/datasets]
    metrics: [shipped/metrics/mcl_wic.json: *git]

  scoreboard:
    desc: How often each of the commands' statements is false, on cases of known truth
    wdir: ..
    cmd: python -m shipped.scoreboard
    deps: [data/raw/russe, data/raw/coarsewsd, data/raw/mucow, data/raw/wordnet, data/russe,
           shipped/coarsewsd-senses.tsv, data/definitions, "data/encoders/${sizes.default.other}",
           models/default, models/sense_space, models/topics,
           "models/encoders/${sizes.default.english}", "models/encoders/${sizes.default.other}",
           models/centerword, models/word_vectors, models/word_statistics.parquet,
           models/context_statistics.parquet, "models/taggers/${sizes.default.english}",
           "models/taggers/${sizes.default.other}", shipped/scoreboard.py, polysem/core,
           polysem/text, polysem/io, polysem/datasets, polysem/download, polysem/encoder,
           polysem/training, polysem/dictionaries, polysem/heads, polysem/clustering,
           polysem/papers/centerword, polysem/papers/dece2s, polysem/model, polysem/disambiguation,
           polysem/induction, polysem/fitting, polysem/fitting/calibration, polysem/fitting/space,
           polysem/fitting/tagging, polysem/report, polysem/corpus, polysem/change,
           polysem/audit, polysem/workbench, polysem/scoreboard]
    params: [shipped/params.yaml: [suite, topics, scoreboard]]
    metrics: [shipped/metrics/scoreboard.json: *git]

  score_examples:
    desc: The learning curve, with test rows as a user's examples
    wdir: ..
    cmd: python -m shipped.score_examples
    deps: [data/raw/russe, data/raw/coarsewsd, data/raw/wordnet, data/russe,
           shipped/coarsewsd-senses.tsv, data/definitions, "data/encoders/${sizes.default.other}",
           models/default, models/sense_space, models/topics,
           "models/encoders/${sizes.default.english}", "models/encoders/${sizes.default.other}",
           "models/taggers/${sizes.default.english}", "models/taggers/${sizes.default.other}",
           shipped/score_examples.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
           polysem/disambiguation, polysem/induction, polysem/fitting, polysem/fitting/calibration,
           polysem/fitting/space, polysem/fitting/tagging, polysem/scoreboard]
    params: [shipped/params.yaml: [suite, topics, scoreboard, learning_curve]]
    metrics: [shipped/metrics/learning_curve.json: *git]

  score_english:
    wdir: ..
    cmd: python -m shipped.score_english
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wordnet, data/english,
           data/split/dev.key, "data/encoders/${sizes.default.english}", models/default,
           models/sense_space, models/topics, "models/encoders/${sizes.default.english}",
           "models/encoders/${sizes.default.other}", "models/taggers/${sizes.default.english}",
           "models/taggers/${sizes.default.other}", shipped/score_english.py, polysem/core,
           polysem/text, polysem/text/morphologies, polysem/io, polysem/datasets, polysem/download,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
           polysem/disambiguation, polysem/induction, polysem/fitting, polysem/fitting/calibration,
           polysem/fitting/space, polysem/fitting/tagging]
    params: [shipped/params.yaml: [english_induction]]
    metrics: [shipped/metrics/english_wsi.json: *git]

  track:
    desc: Log one MLflow run with this pipeline's params, metrics and curves
    wdir: ..
    cmd: python -m stages.track shipped
    deps: [shipped/metrics, stages/track.py, polysem/core, polysem/training, polysem/report]
    params: [shipped/params.yaml: null]
    outs: [shipped/data/receipts/tracked: {persist: true}]
