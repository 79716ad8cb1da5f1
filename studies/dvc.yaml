# Ablations, the papers' full settings and the large model: `dvc repro studies/dvc.yaml`.
# Paths are relative to the project.
# A stage lists its data, then its script and the packages that it imports; a test checks those.
# An output marked *git is committed, and the others go into DVC's cache.

vars: ["../params.yaml:download,corpus"]

stages:
  # Disambiguation

  ablate:
    desc: Costly, so revision.studies stands in for its code
    wdir: ..
    cmd: python -m studies.ablate
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           data/states/all_words]
    params: [hardware, capsule, matching,
             studies/params.yaml: [revision.studies, neighbours, ablations]]
    outs: [data/studies/ablations]

  score_ablations:
    wdir: ..
    cmd: python -m studies.score_ablations
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/split/dev.key, data/studies/ablations,
           studies/score_ablations.py, studies/params.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/dece2s]
    params: [studies/params.yaml: [ablations, bootstrap]]
    metrics: [studies/metrics/ablations.json: &git {cache: false}]

  ablate_fully:
    desc: Costly, so revision.studies stands in for its code
    wdir: ..
    cmd: python -m studies.ablate full_ablations
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           data/states/all_words]
    params: [hardware, capsule, matching,
             studies/params.yaml: [revision.studies, neighbours, full_ablations]]
    outs: [data/studies/full_ablations]

  score_full_ablations:
    wdir: ..
    cmd: python -m studies.score_ablations full_ablations
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/split/dev.key, data/studies/full_ablations,
           studies/score_ablations.py, studies/params.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/dece2s]
    params: [studies/params.yaml: [full_ablations, bootstrap]]
    metrics: [studies/metrics/full_ablations.json: *git]

  tune_wic:
    foreach: [dece2s_joint, bert_joint]
    do:
      desc: Costly, so revision.studies stands in for its code
      wdir: ..
      cmd: python -m studies.tune_wic ${item}
      deps: [data/english/wic.parquet, data/raw/wic/train/train.gold.txt,
             data/raw/wic/dev/dev.gold.txt]
      params: [hardware, encoder, capsule, matching, joint,
               studies/params.yaml: [revision.studies, tuned_wic]]
      outs: ["studies/predictions/wic/${item}.dev.txt": *git,
             "studies/predictions/wic/${item}.test.txt": *git,
             "studies/metrics/curves/${item}_wic.json": *git]

  tune_wsd:
    foreach: [dece2s_joint, dece2s]
    do:
      desc: Costly, so revision.studies stands in for its code
      wdir: ..
      cmd: python -m studies.tune_wsd ${item}
      deps: [data/raw/wordnet, data/english, data/split]
      params: [hardware, encoder, capsule, matching, joint,
               studies/params.yaml: [revision.studies, tuned_wsd]]
      outs: ["studies/predictions/wsd/${item}.key": *git,
             "studies/metrics/curves/${item}_wsd.json": *git]

  score_tuned_wic:
    wdir: ..
    cmd: python -m studies.score_tuned_wic
    deps: [data/raw/wic/dev/dev.gold.txt, data/raw/wic/test/test.gold.txt, studies/predictions/wic,
           studies/score_tuned_wic.py, studies/params.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/dece2s]
    params: [studies/params.yaml: [bootstrap]]
    metrics: [studies/metrics/wic.json: *git]

  score_tuned_wsd:
    wdir: ..
    cmd: python -m studies.score_tuned_wsd
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, studies/predictions/wsd,
           studies/score_tuned_wsd.py, studies/params.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/dece2s]
    params: [studies/params.yaml: [bootstrap]]
    metrics: [studies/metrics/wsd.json: *git]

  analyse_dece2s:
    wdir: ..
    cmd: python -m studies.analyse_dece2s
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wordnet, data/english, data/split,
           data/states/semcor, data/predictions/wsd/dece2s.ALL.key, models/wsd/dece2s,
           studies/analyse_dece2s.py, studies/params.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/dece2s]
    params: [studies/params.yaml: [analysis]]
    outs: [data/studies/analysis.json]
    metrics: [studies/metrics/specificity.json: *git]

  # The sense space

  download_pairs:
    wdir: ..
    cmd: python -m stages.download ${download.manifest} mcl_wic_more data/raw/mcl_wic_more
    deps: ["${download.manifest}", stages/download.py, polysem/core, polysem/datasets,
           polysem/download]
    outs: [data/raw/mcl_wic_more]

  encode_pairs:
    desc: Costly, so revision.encode stands in for its code
    wdir: ..
    cmd: python -m studies.encode_pairs
    deps: [data/raw/mcl_wic, data/raw/mcl_wic_more]
    params: [revision.encode, hardware, shipped/params.yaml: [sets.side, sizes.default, encoders]]
    outs: [data/studies/pairs]

  compare_casing:
    desc: Costly, so revision.studies stands in for its code
    wdir: ..
    cmd: python -m studies.compare_casing
    deps: [data/raw/masc, data/raw/wordnet, data/english, data/words]
    params: [revision.encode, hardware, shipped/params.yaml: [space, encoders, tagger],
             studies/params.yaml: [revision.studies, casing, bootstrap]]
    outs: [data/studies/casing]
    metrics: [studies/metrics/casing.json: *git]

  levers:
    desc: Costly, so revision.studies stands in for its code
    wdir: ..
    cmd: python -m studies.levers
    deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
           data/raw/russe/wiki-wiki/train.csv, data/raw/wic/train/train.gold.txt,
           data/raw/wic/dev/dev.gold.txt, data/raw/mcl_wic, data/raw/mcl_wic_more, data/russe,
           data/english, data/raw/wordnet, data/split, data/sense_sets, data/definitions,
           data/encoders/bert, data/encoders/xlmr, data/studies/pairs, models/sense_space,
           models/encoders/bert, models/encoders/xlmr, models/taggers/bert, models/taggers/xlmr]
    params: [hardware, ward, shipped/params.yaml: [sets, sizes.default, encoders, space, student,
             compare, english_induction], studies/params.yaml: [revision.studies, levers]]
    metrics: [studies/metrics/levers.json: *git]

  compare_languages:
    foreach: ${run.sizes}
    do:
      wdir: ..
      cmd: python -m studies.compare_languages ${key} ${item.every}
      deps: [data/raw/mcl_wic_more, "models/${key}", models/sense_space, models/topics,
             "models/encoders/${item.english}", "models/encoders/${item.other}",
             "models/taggers/${item.english}", "models/taggers/${item.other}",
             studies/compare_languages.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/dictionaries, polysem/heads,
             polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model]
      outs: ["data/studies/mcl_wic/${key}.json"]

  score_languages:
    wdir: ..
    cmd: python -m studies.score_languages
    deps: [data/raw/mcl_wic_more, data/studies/mcl_wic, studies/score_languages.py, polysem/core,
           polysem/text, polysem/io, polysem/datasets]
    metrics: [studies/metrics/mcl_wic.json: *git]

  # Dictionaries, change and the workbench

  download_set:
    foreach: ${run.sets}
    do:
      wdir: ..
      cmd: python -m stages.download ${download.manifest} ${item} data/raw/${item}
      deps: ["${download.manifest}", stages/download.py, polysem/core, polysem/datasets,
             polysem/download]
      outs: ["data/raw/${item}"]

  use_dictionaries:
    foreach: ${run.dictionaries}
    do:
      wdir: ..
      cmd: python -m studies.use_dictionaries ${key}
      deps: [data/raw/axolotl, data/raw/wordnet, "models/${key}", models/sense_space, models/topics,
             "models/encoders/${item.english}", "models/encoders/${item.other}",
             "models/taggers/${item.english}", "models/taggers/${item.other}",
             studies/use_dictionaries.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/dictionaries, polysem/heads,
             polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
             polysem/induction, polysem/report, polysem/corpus]
      outs: ["data/studies/dictionaries/${key}.json"]

  score_dictionaries:
    wdir: ..
    cmd: python -m studies.score_dictionaries
    deps: [data/raw/axolotl, data/studies/dictionaries, studies/score_dictionaries.py, polysem/core,
           polysem/io, polysem/datasets]
    metrics: [studies/metrics/dictionaries.json: *git]

  rank_changes:
    foreach: ${run.changes}
    do:
      wdir: ..
      cmd: python -m studies.rank_changes ${key} ${item.every}
      deps: [data/raw/rushifteval, data/raw/dwug_en, data/raw/wordnet, "models/${key}",
             models/sense_space, models/topics, "models/encoders/${item.english}",
             "models/encoders/${item.other}", "models/taggers/${item.english}",
             "models/taggers/${item.other}", studies/rank_changes.py, polysem/core, polysem/text,
             polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/dictionaries,
             polysem/heads, polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/model, polysem/induction, polysem/report, polysem/corpus, polysem/change]
      outs: ["data/studies/changes/${key}.json"]

  score_changes:
    wdir: ..
    cmd: python -m studies.score_changes
    deps: [data/raw/rushifteval, data/raw/dwug_en, data/studies/changes, studies/score_changes.py,
           polysem/core, polysem/io, polysem/datasets]
    metrics: [studies/metrics/change.json: *git]

  # Induction

  more_contexts:
    wdir: ..
    cmd: python -m studies.more_contexts
    deps: ["${corpus.path}", data/russe, data/contexts.parquet, studies/more_contexts.py,
           studies/params.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/centerword, polysem/papers/dece2s]
    params: [corpus, contexts, studies/params.yaml: [more_contexts]]
    outs: [data/studies/contexts.parquet]

  train_transformer:
    foreach: ${run.transformers}
    do:
      desc: Costly, so revision.studies stands in for its code
      wdir: ..
      cmd: python -m studies.train_transformer ${item}
      deps: [data/studies/contexts.parquet, models/pieces.model]
      params: [hardware, transformer, lm,
               studies/params.yaml: [revision.studies, "transformers.${item}"]]
      outs: ["models/studies/${item}", "studies/metrics/curves/${item}.json": *git]
      metrics: ["studies/metrics/transformers/${item}.json": *git]

  cluster_transformer:
    foreach: ${run.transformers}
    do:
      wdir: ..
      cmd: python -m studies.cluster_transformer ${item}
      deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
             data/raw/russe/wiki-wiki/train.csv, data/russe, data/attention, models/word_vectors,
             models/word_statistics.parquet, models/context_statistics.parquet,
             "models/studies/${item}", studies/cluster_transformer.py, studies/params.py,
             polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/encoder,
             polysem/training, polysem/dictionaries, polysem/heads, polysem/clustering,
             polysem/papers/centerword, polysem/papers/dece2s]
      params: [cluster, ward, weights, studies/params.yaml: ["transformers.${item}"]]
      outs: ["data/studies/wsi/${item}", "studies/metrics/choices/${item}.json": *git]

  # `--model large`, by the stages of shipped/

  prepare_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m shipped.prepare_uses ${sizes.large.other}
      deps: [data/raw/ntrex, data/suite, data/russe, data/english, data/split, data/sense_sets,
             shipped/prepare_uses.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/heads, polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/model, polysem/fitting, polysem/fitting/space]
      params: [shipped/params.yaml: [sets, topics],
               studies/params.yaml: ["encoders.${sizes.large.other}"]]
      outs: ["data/encoders/${sizes.large.other}/uses"]

  encode_large:
    foreach: ${run.large}
    do:
      desc: Costly, so revision.encode stands in for its code
      wdir: ..
      cmd: python -m shipped.encode ${sizes.large.other}
      deps: ["data/encoders/${sizes.large.other}/uses"]
      params: [revision.encode, hardware,
               studies/params.yaml: ["encoders.${sizes.large.other}.encoder"]]
      outs: ["data/encoders/${sizes.large.other}/states"]

  train_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m shipped.train_heads ${sizes.large.other} studies
      deps: [data/raw/wordnet, data/split, data/sense_sets, data/definitions/uses,
             models/sense_space, data/encoders/bert, "data/encoders/${sizes.large.other}",
             shipped/train_heads.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/heads, polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/model, polysem/fitting/space]
      params: [hardware, shipped/params.yaml: [space, student],
               studies/params.yaml: ["encoders.${sizes.large.other}"]]
      outs: ["models/encoders/${sizes.large.other}",
             "studies/metrics/encoders/${sizes.large.other}/curves": *git]
      metrics: ["studies/metrics/encoders/${sizes.large.other}/training": *git]

  encode_large_words:
    foreach: ${run.large}
    do:
      desc: Costly, so revision.encode stands in for its code
      wdir: ..
      cmd: python -m shipped.encode_words ${sizes.large.other}
      deps: [data/words/uses]
      params: [revision.encode, hardware, studies/params.yaml: ["encoders.${sizes.large.other}"]]
      outs: ["data/word_states/${sizes.large.other}"]

  train_large_tagger:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m shipped.train_tagger ${sizes.large.other} studies
      deps: [data/words, "data/word_states/${sizes.large.other}", shipped/train_tagger.py,
             polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/download,
             polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
             polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s, polysem/model,
             polysem/disambiguation, polysem/fitting, polysem/fitting/space,
             polysem/fitting/tagging]
      params: [shipped/params.yaml: [tagger, space, student],
               studies/params.yaml: ["encoders.${sizes.large.other}"]]
      outs: ["models/taggers/${sizes.large.other}",
             "studies/metrics/taggers/${sizes.large.other}/curves": *git]
      metrics: ["studies/metrics/taggers/${sizes.large.other}/training": *git]

  calibrate_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m shipped.calibrate large studies
      deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
             data/raw/russe/wiki-wiki/train.csv, data/russe, data/vectors, models/clustering.json,
             data/raw/wordnet, data/split, data/sense_sets, data/english, data/definitions,
             data/suite, data/encoders/minilm, models/sense_space, models/topics,
             "data/encoders/${sizes.large.english}", "data/encoders/${sizes.large.other}",
             "models/encoders/${sizes.large.english}", "models/encoders/${sizes.large.other}",
             "models/taggers/${sizes.large.english}", "models/taggers/${sizes.large.other}",
             shipped/calibrate.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/heads, polysem/clustering, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/model, polysem/disambiguation, polysem/induction, polysem/fitting,
             polysem/fitting/calibration, polysem/fitting/space, polysem/fitting/tagging]
      params: [ward, shipped/params.yaml: [sets, topics, coarse, scorer, words, raw_text, compare,
               splitter, classifier, attestation, views, cluster, english_induction],
               studies/params.yaml: [sizes.large]]
      outs: [models/large, data/sizes/large, studies/metrics/choices/large.json: *git]
      metrics: [studies/metrics/scorers/large.json: *git]

  predict_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m studies.predict_large
      deps: [data/russe, data/raw/wordnet, data/english, data/definitions,
             "data/encoders/${sizes.large.other}", models/large, models/sense_space, models/topics,
             "models/encoders/${sizes.large.english}", "models/encoders/${sizes.large.other}",
             models/centerword, models/word_vectors, models/word_statistics.parquet,
             models/context_statistics.parquet, data/sizes/large/clusters,
             "models/taggers/${sizes.large.english}", "models/taggers/${sizes.large.other}",
             studies/predict_large.py, polysem/core, polysem/text, polysem/text/morphologies,
             polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/training,
             polysem/dictionaries, polysem/heads, polysem/clustering, polysem/papers/centerword,
             polysem/papers/dece2s, polysem/model, polysem/disambiguation, polysem/induction,
             polysem/fitting, polysem/fitting/calibration, polysem/fitting/space,
             polysem/fitting/tagging]
      outs: [data/studies/wsi/large, data/studies/large_english]

  score_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m studies.score_large
      deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wic/test/test.gold.txt,
             data/raw/russe, data/studies/large_english, data/studies/wsi/large, data/russe,
             data/raw/wordnet, data/english, data/definitions, "data/encoders/${sizes.large.other}",
             models/large, models/sense_space, models/topics,
             "models/encoders/${sizes.large.english}", "models/encoders/${sizes.large.other}",
             models/centerword, models/word_vectors, models/word_statistics.parquet,
             models/context_statistics.parquet, "models/taggers/${sizes.large.english}",
             "models/taggers/${sizes.large.other}", studies/score_large.py, polysem/core,
             polysem/text, polysem/io, polysem/datasets, polysem/dictionaries]
      metrics: [studies/metrics/large.json: *git]

  score_induction:
    wdir: ..
    cmd: python -m studies.score_induction
    deps: [data/raw/russe, data/predictions/wsi, shipped/data/predictions/wsi, data/studies/wsi,
           studies/score_induction.py, studies/params.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/dece2s]
    params: [studies/params.yaml: [claims, bootstrap]]
    outs: [data/studies/word_scores.parquet]
    metrics: [studies/metrics/wsi.json: &kept {cache: false, persist: true},
              studies/metrics/claims.json: *kept]

  # Both

  report:
    desc: Write one page, and log it to MLflow with the studies' params and metrics
    wdir: ..
    cmd: python -m studies.report
    deps: [studies/metrics, metrics/wsi.json, metrics/curves/lm.json, data/studies/wsi,
           data/studies/analysis.json, data/studies/word_scores.parquet, studies/report.py,
           studies/params.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/heads,
           polysem/papers/centerword, polysem/papers/dece2s, polysem/report]
    params: [studies/params.yaml: null]
    outs: [data/studies/report.html, studies/pictures: *git]
