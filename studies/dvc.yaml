# The papers' experiments: `dvc repro studies/dvc.yaml`. Paths are relative to the project.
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
           data/neighbours/states.npy, data/states/all_words]
    params: [hardware, capsule, matching, neighbours,
             studies/params.yaml: [revision.studies, ablations]]
    outs: [data/studies/ablations]

  score_ablations:
    wdir: ..
    cmd: python -m studies.score_ablations
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/split/dev.key, data/studies/ablations,
           studies/score_ablations.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/dece2s, polysem/project]
    params: [studies/params.yaml: [ablations, bootstrap]]
    metrics: [studies/metrics/ablations.json: &git {cache: false}]

  ablate_fully:
    desc: Costly, so revision.studies stands in for its code
    wdir: ..
    cmd: python -m studies.ablate full_ablations
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           data/neighbours/states.npy, data/states/all_words]
    params: [hardware, capsule, matching, neighbours,
             studies/params.yaml: [revision.studies, full_ablations]]
    outs: [data/studies/full_ablations]

  score_full_ablations:
    wdir: ..
    cmd: python -m studies.score_ablations full_ablations
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/split/dev.key,
           data/studies/full_ablations, studies/score_ablations.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/dece2s, polysem/project]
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
    desc: It also copies dece2s_joint's test verdicts into data/predictions/wic
    wdir: ..
    cmd: python -m studies.score_tuned_wic
    deps: [data/raw/wic/dev/dev.gold.txt, data/raw/wic/test/test.gold.txt, studies/predictions/wic,
           studies/score_tuned_wic.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/dece2s, polysem/project]
    params: [joint.systems, studies/params.yaml: [bootstrap]]
    metrics: [studies/metrics/wic.json: *git]

  score_tuned_wsd:
    wdir: ..
    cmd: python -m studies.score_tuned_wsd
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, studies/predictions/wsd,
           studies/score_tuned_wsd.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/dece2s, polysem/project]
    params: [studies/params.yaml: [bootstrap]]
    metrics: [studies/metrics/wsd.json: *git]

  analyse_dece2s:
    wdir: ..
    cmd: python -m studies.analyse_dece2s
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wordnet, data/english, data/split,
           data/states/semcor, data/predictions/wsd/dece2s.ALL.key, models/wsd/dece2s,
           studies/analyse_dece2s.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/dece2s, polysem/project]
    params: [studies/params.yaml: [analysis]]
    outs: [data/studies/analysis.json]
    metrics: [studies/metrics/specificity.json: *git]

  # The sense space

  download_pairs:
    wdir: ..
    cmd: python -m stages.download ${download.manifest} mcl_wic_more data/raw/mcl_wic_more
    deps: ["${download.manifest}",
           stages/download.py, polysem/core, polysem/datasets, polysem/download]
    outs: [data/raw/mcl_wic_more]

  encode_pairs:
    desc: Costly, so revision.encode stands in for its code
    wdir: ..
    cmd: python -m studies.encode_pairs
    deps: [data/raw/mcl_wic, data/raw/mcl_wic_more]
    params: [revision.encode, hardware, sense_encoder, sense_sets.side]
    outs: [data/studies/pairs]

  levers:
    desc: Costly, so revision.studies stands in for its code
    wdir: ..
    cmd: python -m studies.levers
    deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
           data/raw/russe/wiki-wiki/train.csv, data/raw/wic/train/train.gold.txt,
           data/raw/wic/dev/dev.gold.txt, data/raw/mcl_wic, data/raw/mcl_wic_more, data/raw/wordnet,
           data/russe, data/english, data/split, data/sense_sets, data/sense_states,
           data/definition_states, data/states/semcor, data/states/examples, data/states/wic,
           data/studies/pairs, models/space, models/heads]
    params: [hardware, languages, space, sense_head, compare,
             studies/params.yaml: [revision.studies, levers]]
    metrics: [studies/metrics/levers.json: *git]

  compare_languages:
    foreach: ${run.sizes}
    do:
      wdir: ..
      cmd: python -m studies.compare_languages ${key}
      # For English, `large` also reads the default model's head on BERT.
      deps: [data/raw/mcl_wic_more, "${item}/heads", "${item}/space.json", models/heads/encoder,
             studies/compare_languages.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses]
      outs: ["data/studies/mcl_wic/${key}.json"]

  score_languages:
    wdir: ..
    cmd: python -m studies.score_languages
    deps: [data/raw/mcl_wic_more, data/studies/mcl_wic,
           studies/score_languages.py, polysem/core, polysem/text, polysem/io, polysem/datasets]
    metrics: [studies/metrics/mcl_wic.json: *git]

  # Dictionaries, change and the workbench

  download_set:
    foreach: ${run.sets}
    do:
      wdir: ..
      cmd: python -m stages.download ${download.manifest} ${item} data/raw/${item}
      deps: ["${download.manifest}",
             stages/download.py, polysem/core, polysem/datasets, polysem/download]
      outs: ["data/raw/${item}"]

  use_dictionaries:
    foreach: ${run.dictionaries}
    do:
      wdir: ..
      cmd: python -m studies.use_dictionaries ${key}
      deps: [data/raw/elexis, data/raw/axolotl, data/raw/wordnet, models/space,
             models/heads/encoder, "${item}/heads", "${item}/space.json", "${item}/matching.json",
             "${item}/senses.json", "${item}/induction.json",
             studies/use_dictionaries.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/senses, polysem/space_training, polysem/papers/centerword,
             polysem/papers/dece2s, polysem/disambiguation, polysem/induction, polysem/report,
             polysem/corpus, polysem/project]
      params: [studies/params.yaml: [dictionaries]]
      outs: ["data/studies/dictionaries/${key}.json"]

  score_dictionaries:
    wdir: ..
    cmd: python -m studies.score_dictionaries
    deps: [data/raw/elexis, data/raw/axolotl, data/studies/dictionaries,
           studies/score_dictionaries.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/dece2s, polysem/project]
    params: [studies/params.yaml: [dictionaries]]
    metrics: [studies/metrics/dictionaries.json: *git]

  rank_changes:
    foreach: ${run.changes}
    do:
      wdir: ..
      cmd: python -m studies.rank_changes ${key}
      deps: [data/raw/rushifteval, data/raw/dwug_en, data/raw/wordnet, models/space,
             models/heads/encoder, "${item}/heads", "${item}/space.json", "${item}/matching.json",
             "${item}/senses.json", "${item}/english.json", "${item}/induction.json",
             studies/rank_changes.py, polysem/core,
             polysem/text, polysem/io, polysem/datasets, polysem/download, polysem/encoder,
             polysem/dictionaries, polysem/senses, polysem/papers/centerword, polysem/induction,
             polysem/report, polysem/corpus, polysem/change]
      outs: ["data/studies/changes/${key}.json"]

  score_changes:
    wdir: ..
    cmd: python -m studies.score_changes
    deps: [data/raw/rushifteval, data/raw/dwug_en, data/studies/changes,
           studies/score_changes.py, polysem/core, polysem/io, polysem/datasets]
    metrics: [studies/metrics/change.json: *git]

  answer_questions:
    wdir: ..
    cmd: python -m studies.answer_questions
    deps: [data/raw/russe, data/russe, models/space, models/heads, models/space.json,
           models/senses.json, models/matching.json, models/induction.json, models/centerword,
           models/word_vectors, models/word_statistics.parquet, models/context_statistics.parquet,
           data/sense_sets, data/sense_states, data/topic_states,
           studies/answer_questions.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/centerword, polysem/papers/dece2s,
           polysem/induction, polysem/tuning, polysem/workbench, polysem/project]
    params: [studies/params.yaml: [answers]]
    metrics: [studies/metrics/answers.json: *git]

  # Induction

  more_contexts:
    wdir: ..
    cmd: python -m studies.more_contexts
    deps: ["${corpus.path}", data/russe, data/contexts.parquet,
           studies/more_contexts.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/centerword, polysem/papers/dece2s, polysem/project]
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
             data/sense_vectors, data/topic_states, "models/studies/${item}",
             studies/cluster_transformer.py,
             polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/download,
             polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
             polysem/space_training, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/induction, polysem/tuning, polysem/project]
      params: [cluster, ward, weights, studies/params.yaml: ["transformers.${item}"]]
      outs: ["data/studies/wsi/${item}", "studies/metrics/choices/${item}.json": *git]

  encode_large:
    foreach: ${run.large}
    do:
      desc: Costly, so revision.encode stands in for its code
      wdir: ..
      cmd: python -m studies.encode_large
      deps: [data/russe, data/english/semcor.parquet, data/english/semcor.key, data/split/dev.key,
             data/raw/ntrex, data/sense_sets/examples.parquet]
      params: [revision.encode, hardware, studies/params.yaml: [large_sets, large_encoder]]
      outs: [data/studies/large_sets, data/studies/large_states]

  train_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m studies.train_large
      deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
             data/raw/russe/wiki-wiki/train.csv, data/russe, data/attention, models/word_vectors,
             models/word_statistics.parquet, models/context_statistics.parquet, data/raw/wordnet,
             data/english, data/split, data/sense_sets, data/sense_states, data/states/semcor,
             data/states/examples, models/space, models/heads, models/tagger,
             data/studies/large_sets, data/studies/large_states, models/induction.json,
             data/definition_states, data/topic_states, studies/train_large.py, polysem/core,
             polysem/text, polysem/io, polysem/datasets, polysem/download, polysem/encoder,
             polysem/training, polysem/dictionaries, polysem/senses, polysem/space_training,
             polysem/papers/centerword, polysem/papers/dece2s, polysem/disambiguation,
             polysem/induction, polysem/tuning, polysem/project]
      params: [hardware, languages, choice, raw_text, compare, english_induction, thresholds,
               cluster, ward, weights, dictionary,
               studies/params.yaml: [large_sets, large_head, head_methods]]
      outs: [models/large/heads, models/large/space.json, models/large/calibration.json,
             models/large/english.json, models/large/senses.json, models/large/matching.json,
             models/large/induction.json, data/studies/large_vectors, data/studies/wsi/large,
             studies/metrics/choices/large.json: *git,
             studies/metrics/curves/large_head.json: *git]
      metrics: [studies/metrics/training/large_head.json: *git]

  predict_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m studies.predict_large
      deps: [data/russe, data/sense_sets, data/topic_states, data/studies/large_sets,
             data/studies/large_states, models/large, data/raw/wordnet, data/english, models/space,
             models/heads, models/tagger, models/centerword, models/word_vectors,
             models/word_statistics.parquet, models/context_statistics.parquet,
             studies/predict_large.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
             polysem/space_training, polysem/papers/centerword, polysem/papers/dece2s,
             polysem/disambiguation, polysem/induction, polysem/tuning]
      outs: [data/studies/wsi/large.shipped, data/studies/large_english]

  score_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m studies.score_large
      deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wic/test/test.gold.txt,
             data/raw/russe, data/raw/wordnet, data/english, data/russe, data/studies/large_english,
             data/sense_sets, data/topic_states, data/studies/wsi/large.shipped, models/space,
             data/studies/large_sets, data/studies/large_states, data/studies/large_vectors,
             models/large, models/heads/encoder, models/centerword, models/word_vectors,
             models/word_statistics.parquet, models/context_statistics.parquet,
             studies/score_large.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
             polysem/space_training, polysem/papers/centerword, polysem/induction, polysem/tuning]
      params: [thresholds, weights]
      metrics: [studies/metrics/large.json: *git]

  train_capsule_head:
    wdir: ..
    cmd: python -m studies.train_capsule_head
    deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
           data/raw/russe/wiki-wiki/train.csv, data/russe, data/attention, models/word_vectors,
           models/word_statistics.parquet, models/context_statistics.parquet, data/raw/wordnet,
           data/english, data/split, data/states/glosses, data/neighbours/states.npy,
           data/sense_sets, data/sense_states/semcor, data/sense_states/train,
           data/sense_states/test, data/topic_states,
           studies/train_capsule_head.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/centerword, polysem/papers/dece2s,
           polysem/induction, polysem/tuning, polysem/project]
    params: [hardware, sense_head, cluster, ward, weights,
             studies/params.yaml: [sense_capsule, head_methods]]
    outs: [data/studies/capsule_vectors, data/studies/wsi/capsule,
           studies/metrics/choices/capsule.json: *git,
           studies/metrics/curves/capsule_head.json: *git, data/studies/no_capsule_vectors,
           data/studies/wsi/no_capsule, studies/metrics/choices/no_capsule.json: *git,
           studies/metrics/curves/no_capsule_head.json: *git]
    metrics: [studies/metrics/training/capsule_head.json: *git,
              studies/metrics/training/no_capsule_head.json: *git]

  score_induction:
    wdir: ..
    cmd: python -m studies.score_induction
    deps: [data/raw/russe, data/predictions/wsi, data/studies/wsi,
           studies/score_induction.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/dece2s, polysem/project]
    params: [studies/params.yaml: [claims, bootstrap]]
    outs: [data/studies/word_scores.parquet]
    metrics: [studies/metrics/wsi.json: &kept {cache: false, persist: true},
              studies/metrics/claims.json: *kept, studies/metrics/train_claims.json: *git]

  # Both

  report:
    desc: Write one page, and log it to MLflow with the studies' params and metrics
    wdir: ..
    cmd: python -m studies.report
    deps: [studies/metrics, metrics/wsi.json, metrics/curves/lm.json, data/studies/wsi,
           data/studies/analysis.json, data/studies/word_scores.parquet,
           studies/report.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/centerword, polysem/papers/dece2s,
           polysem/report, polysem/project]
    params: [studies/params.yaml: null]
    outs: [data/studies/report.html, studies/pictures: *git]
