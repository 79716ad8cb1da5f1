# A stage lists its data, then its script and the packages that it imports; a test checks those.
# An output marked *git is committed, and the others go into DVC's cache.

stages:
  check_params:
    desc: Refuse a misspelt or out-of-range param before anything else runs
    cmd: python -m stages.check_params
    deps: ["${download.manifest}",
           stages/check_params.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/centerword, polysem/papers/dece2s,
           polysem/disambiguation, polysem/induction, polysem/tuning, polysem/project]
    params: [params.yaml: null]
    outs: [data/receipts/params: {persist: true}]

  download:
    foreach: ${download.sources}
    do:
      cmd: python -m stages.download ${download.manifest} ${item} data/raw/${item}
      deps: [data/receipts/params, "${download.manifest}",
             stages/download.py, polysem/core, polysem/datasets, polysem/download]
      outs: ["data/raw/${item}"]

  download_corpus:
    cmd: python -m stages.download ${download.manifest} ${download.corpus} data/raw/corpus
    deps: [data/receipts/params, "${download.manifest}",
           stages/download.py, polysem/core, polysem/datasets, polysem/download]
    outs: [data/raw/corpus]

  # Induction (Struyanskiy and Arefyev): guess a hidden word, and weight its context by attention

  prepare_russe:
    cmd: python -m stages.prepare_russe
    deps: [data/raw/russe,
           stages/prepare_russe.py, polysem/core, polysem/text, polysem/io, polysem/datasets]
    outs: [data/russe]

  extract_contexts:
    cmd: python -m stages.extract_contexts
    deps: ["${corpus.path}", data/russe, stages/extract_contexts.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/papers/centerword]
    params: [corpus, contexts]
    outs: [data/contexts.parquet]

  train_tokenizer:
    cmd: python -m stages.train_tokenizer
    deps: [data/contexts.parquet,
           stages/train_tokenizer.py, polysem/core, polysem/text, polysem/papers/centerword]
    params: [tokenizer]
    outs: [models/pieces.model]

  train_lm:
    desc: &costly Costly, so a revision param stands in for its code
    cmd: python -m stages.train_lm
    deps: [data/contexts.parquet, models/pieces.model]
    params: [revision.train_lm, hardware, transformer, lm]
    outs: [models/centerword, metrics/curves/lm.json: &git {cache: false}]
    metrics: [metrics/lm.json: *git]

  extract_attention:
    cmd: python -m stages.extract_attention
    deps: [data/russe, models/centerword, stages/extract_attention.py, polysem/core, polysem/text,
           polysem/datasets, polysem/papers/centerword]
    outs: [data/attention]

  word_statistics:
    cmd: python -m stages.word_statistics
    deps: ["${corpus.path}", stages/word_statistics.py, polysem/core, polysem/text, polysem/io,
           polysem/papers/centerword]
    params: [corpus, statistics]
    outs: [models/word_statistics.parquet]

  word_vectors:
    cmd: python -m stages.word_vectors
    deps: ["${word_vectors.path}", stages/word_vectors.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/papers/centerword]
    params: [word_vectors]
    outs: [models/word_vectors]

  # Past the papers: one sense space, trained on English against multilingual definitions

  prepare_senses:
    cmd: python -m stages.prepare_senses
    deps: [data/raw/wordnet, data/raw/wngt, data/raw/ntrex, data/russe, data/english, data/split,
           stages/prepare_senses.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/dictionaries]
    params: [sense_sets]
    outs: [data/sense_sets]

  encode_definitions:
    desc: *costly
    cmd: python -m stages.encode_definitions
    deps: [data/sense_sets/definitions.parquet]
    params: [revision.encode, hardware, definition_encoder]
    outs: [data/definition_states]

  encode_topics:
    desc: *costly
    cmd: python -m stages.encode_topics
    deps: [data/sense_sets, data/split/dev.key]
    params: [revision.encode, hardware, definition_encoder]
    outs: [data/topic_states]

  encode_senses:
    desc: *costly
    cmd: python -m stages.encode_senses
    deps: [data/sense_sets]
    params: [revision.encode, hardware, sense_encoder, encoder]
    outs: [data/sense_states]

  encode_fast:
    desc: *costly
    cmd: python -m stages.encode_fast
    deps: [data/english, data/sense_sets]
    params: [revision.encode, hardware, fast_encoder, fast_sense_encoder]
    outs: [data/fast_states, data/fast_sense_states]

  train_sense_head:
    cmd: python -m stages.train_sense_head
    deps: [data/raw/wordnet, data/english, data/split, data/sense_sets, data/sense_states,
           data/definition_states, data/states/semcor, data/states/examples,
           stages/train_sense_head.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training]
    params: [hardware, space, sense_head, fast_head.neighbours]
    outs: [models/space, models/heads, data/sense_vectors, metrics/curves/space.json: *git,
           metrics/curves/sense_head.json: *git]
    metrics: [metrics/training/space.json: *git, metrics/training/sense_head.json: *git]

  train_fast:
    cmd: python -m stages.train_fast
    deps: [data/raw/wordnet, data/english, data/split, data/sense_sets, data/sense_states,
           data/states/semcor, data/states/examples, data/fast_states, data/fast_sense_states,
           models/space, models/heads, stages/train_fast.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training]
    params: [hardware, fast_head]
    outs: [models/fast/heads, metrics/curves/fast.json: *git, metrics/curves/fast_senses.json: *git]
    metrics: [metrics/training/fast.json: *git, metrics/training/fast_senses.json: *git]

  # Clustering, with every setting chosen on train

  build_vectors:
    cmd: python -m stages.build_vectors
    deps: [data/russe, data/attention, data/sense_vectors, data/topic_states,
           models/word_statistics.parquet, models/word_vectors,
           stages/build_vectors.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
           polysem/papers/centerword, polysem/induction, polysem/tuning]
    params: [weights]
    outs: [data/vectors, models/context_statistics.parquet]

  calibrate_senses:
    cmd: python -m stages.calibrate_senses
    deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
           data/raw/russe/wiki-wiki/train.csv, data/russe, data/vectors, data/raw/wordnet,
           data/english, data/split, data/sense_sets, data/states/semcor, data/sense_states,
           data/fast_states, data/fast_sense_states, models/heads, models/fast/heads,
           stages/calibrate_senses.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/centerword, polysem/induction,
           polysem/tuning]
    params: [languages, sense_sets, english_induction, compare, thresholds, weights]
    outs: [models/space.json, models/senses.json, models/fast/space.json, models/fast/senses.json]

  cluster:
    cmd: python -m stages.cluster
    deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
           data/raw/russe/wiki-wiki/train.csv, data/russe, data/vectors,
           stages/cluster.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
           polysem/papers/centerword, polysem/induction, polysem/tuning]
    params: [cluster, ward, weights]
    outs: [models/induction.json, data/cluster_grid.json, data/clusters,
           metrics/choices/wsi.json: *git]

  predict_russian:
    cmd: python -m stages.predict_russian
    deps: [data/russe, data/raw/mcl_wic/dev.ru-ru.data, data/clusters, data/topic_states,
           models/space, models/matching.json, data/sense_sets, data/sense_states,
           models/induction.json, models/heads, models/space.json, models/senses.json,
           models/centerword, models/word_vectors, models/word_statistics.parquet,
           models/context_statistics.parquet,
           stages/predict_russian.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/centerword, polysem/induction, polysem/tuning]
    outs: [data/dev/wsi, data/predictions/wsi: *git, data/predictions/mcl_wic: *git]

  score_wsi:
    cmd: python -m stages.score_wsi
    deps: [data/raw/russe, data/dev/wsi, data/predictions/wsi,
           stages/score_wsi.py, polysem/core, polysem/text, polysem/io, polysem/datasets]
    metrics: [metrics/wsi.json: *git]

  score_senses:
    cmd: python -m stages.score_senses
    deps: [data/raw/russe, data/raw/mcl_wic/dev.ru-ru.gold, data/russe, data/topic_states,
           models/space, models/matching.json, data/sense_vectors, data/sense_sets,
           data/sense_states, data/predictions/mcl_wic, models/induction.json, models/heads,
           models/space.json, models/senses.json, models/centerword, models/word_vectors,
           models/word_statistics.parquet, models/context_statistics.parquet,
           stages/score_senses.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/centerword, polysem/induction, polysem/tuning]
    params: [thresholds, weights]
    metrics: [metrics/thresholds.json: *git, metrics/mcl_wic.json: *git]

  # Disambiguation (DecE2S, Liu et al.): encode once, then train each head on the stored states

  prepare_english:
    cmd: python -m stages.prepare_english
    deps: [data/raw/semcor, data/raw/wordnet, data/raw/wsd_eval/ALL/ALL.data.xml,
           data/raw/wic/train/train.data.txt, data/raw/wic/dev/dev.data.txt,
           data/raw/wic/test/test.data.txt, stages/prepare_english.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/dictionaries]
    params: [english]
    outs: [data/english]

  split_semcor:
    cmd: python -m stages.split_semcor
    deps: [data/english/semcor.key,
           stages/split_semcor.py, polysem/core, polysem/io, polysem/datasets]
    params: [split]
    outs: [data/split]

  encode:
    foreach: [semcor, examples, glosses, all_words, wic]
    do:
      desc: *costly
      cmd: python -m stages.encode ${item}
      deps: ["data/english/${item}.parquet"]
      params: [revision.encode, hardware, encoder]
      outs: ["data/states/${item}"]

  gloss_neighbours:
    cmd: python -m stages.gloss_neighbours
    deps: [data/raw/wordnet, data/english/glosses.parquet, data/states/glosses/states.json,
           stages/gloss_neighbours.py, polysem/core, polysem/io, polysem/datasets, polysem/encoder,
           polysem/dictionaries, polysem/senses]
    params: [neighbours]
    outs: [data/neighbours/states.npy]

  train_dece2s:
    cmd: python -m stages.train_dece2s
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           data/neighbours/states.npy, stages/train_dece2s.py, polysem/core,
           polysem/io, polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/papers/dece2s]
    params: [hardware, capsule, matching]
    outs: [models/wsd/dece2s, metrics/curves/dece2s.json: *git]
    metrics: [metrics/training/dece2s.json: *git]

  train_wordmatch:
    cmd: python -m stages.train_wordmatch
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           data/neighbours/states.npy, stages/train_wordmatch.py, polysem/core,
           polysem/io, polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/papers/dece2s]
    params: [hardware, matching]
    outs: [models/wsd/bert_wordmatch, metrics/curves/bert_wordmatch.json: *git]
    metrics: [metrics/training/bert_wordmatch.json: *git]

  train_gloss_head:
    cmd: python -m stages.train_gloss_head
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           data/neighbours/states.npy,
           stages/train_gloss_head.py, polysem/core, polysem/io, polysem/datasets, polysem/encoder,
           polysem/training, polysem/dictionaries, polysem/senses]
    params: [hardware, gloss_head]
    outs: [models/wsd/gloss_head, metrics/curves/gloss_head.json: *git]
    metrics: [metrics/training/gloss_head.json: *git]

  train_gloss_examples:
    cmd: python -m stages.train_gloss_examples
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           data/neighbours/states.npy, data/states/examples,
           stages/train_gloss_examples.py, polysem/core, polysem/io, polysem/datasets,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses]
    params: [hardware, gloss_head]
    outs: [models/wsd/gloss_examples, metrics/curves/gloss_examples.json: *git]
    metrics: [metrics/training/gloss_examples.json: *git]

  train_joint:
    foreach: ${joint.systems}
    do:
      desc: The paper's own setting, which only the paper preset runs
      cmd: python -m stages.train_joint ${item}
      deps: [data/raw/wordnet, data/english, data/split, data/raw/wic/train/train.gold.txt,
             data/raw/wic/dev/dev.gold.txt, stages/train_joint.py, polysem/core, polysem/text,
             polysem/io, polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/senses, polysem/papers/dece2s]
      params: [hardware, encoder, capsule, matching, joint]
      outs: [models/joint, "data/dev/wsd/${item}.key", "data/dev/wic/${item}.dev.txt",
             "data/predictions/wsd/${item}.ALL.key": *git,
             "data/predictions/wic/${item}.test.txt": *git, "metrics/curves/${item}.json": *git,
             "metrics/curves/${item}_wic.json": *git]

  predict_wsd:
    foreach: [dece2s, bert_wordmatch, gloss_head, gloss_examples]
    do:
      cmd: python -m stages.predict_wsd ${item}
      deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
             data/neighbours/states.npy, data/states/all_words, "models/wsd/${item}",
             stages/predict_wsd.py, polysem/core, polysem/io, polysem/datasets, polysem/encoder,
             polysem/dictionaries, polysem/senses, polysem/papers/dece2s]
      outs: ["data/dev/wsd/${item}.key", "data/predictions/wsd/${item}.ALL.key": *git]

  predict_baselines:
    cmd: python -m stages.predict_baselines
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/all_words,
           stages/predict_baselines.py, polysem/core, polysem/io, polysem/datasets, polysem/encoder,
           polysem/dictionaries, polysem/senses, polysem/papers/dece2s]
    outs: [data/dev/wsd/first_sense.key, data/dev/wsd/mfs.key, data/dev/wsd/bert_knn.key,
           data/predictions/wsd/first_sense.ALL.key: *git, data/predictions/wsd/mfs.ALL.key: *git,
           data/predictions/wsd/bert_knn.ALL.key: *git]

  choose_wsd:
    cmd: python -m stages.choose_wsd dece2s bert_wordmatch gloss_head gloss_examples
    deps: [data/raw/wordnet, data/split, data/dev/wsd/dece2s.key, data/dev/wsd/bert_wordmatch.key,
           data/dev/wsd/gloss_head.key, data/dev/wsd/gloss_examples.key,
           data/predictions/wsd/dece2s.ALL.key, data/predictions/wsd/bert_wordmatch.ALL.key,
           data/predictions/wsd/gloss_head.ALL.key, data/predictions/wsd/gloss_examples.ALL.key,
           models/wsd/dece2s, models/wsd/bert_wordmatch, models/wsd/gloss_head,
           models/wsd/gloss_examples, stages/choose_wsd.py, polysem/core, polysem/io,
           polysem/datasets, polysem/dictionaries, polysem/tuning]
    params: [choice]
    outs: [models/wsd/best, data/dev/wsd/best.key, data/predictions/wsd/best.ALL.key: *git,
           metrics/choices/wsd.json: *git]

  encode_wic_glosses:
    cmd: python -m stages.encode_wic_glosses
    deps: [data/raw/wordnet, data/english/wic.parquet,
           stages/encode_wic_glosses.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/encoder, polysem/dictionaries, polysem/senses]
    params: [revision.encode, hardware, encoder, neighbours]
    outs: [data/wic_glosses]

  train_wic:
    cmd: python -m stages.train_wic
    deps: [data/raw/wordnet, data/raw/wic/train/train.gold.txt, data/raw/wic/dev/dev.gold.txt,
           data/english/wic.parquet, data/states/wic, data/fast_states/wic, data/wic_glosses,
           models/wsd/dece2s, models/wsd/gloss_head, models/fast/heads,
           data/fast_states/semcor/states.json, stages/train_wic.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/encoder, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/dece2s]
    params: [wic]
    outs: [data/dev/wic/bert_cosine.dev.txt, data/dev/wic/dece2s.dev.txt,
           data/dev/wic/dece2s_agreement.dev.txt, data/dev/wic/ensemble.dev.txt,
           data/dev/wic/best.dev.txt, data/predictions/wic/bert_cosine.test.txt: *git,
           data/predictions/wic/dece2s.test.txt: *git,
           data/predictions/wic/dece2s_agreement.test.txt: *git,
           data/predictions/wic/ensemble.test.txt: *git, data/predictions/wic/best.test.txt: *git,
           metrics/choices/wic.json: *git]

  # The shipped English models, and what the commands answer with them

  train_tagger:
    cmd: python -m stages.train_tagger
    deps: [data/raw/semcor, data/raw/wordnet, data/english/semcor.parquet, data/split/dev.key,
           data/states/semcor, stages/train_tagger.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/disambiguation, polysem/tuning]
    params: [tagger]
    outs: [models/tagger, metrics/curves/tagger.json: *git]
    metrics: [metrics/training/tagger.json: *git]

  train_fast_tagger:
    cmd: python -m stages.train_tagger fast
    deps: [data/raw/semcor, data/raw/wordnet, data/english/semcor.parquet, data/split/dev.key,
           data/fast_states/semcor, stages/train_tagger.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/disambiguation, polysem/tuning]
    params: [tagger]
    outs: [models/fast/tagger, metrics/curves/fast_tagger.json: *git]
    metrics: [metrics/training/fast_tagger.json: *git]

  calibrate:
    cmd: python -m stages.calibrate
    deps: [data/raw/wordnet, data/english, data/split, data/sense_sets, data/states/semcor,
           data/fast_states, models/space, models/heads, models/fast/heads, models/tagger,
           models/fast/tagger, data/sense_states, stages/calibrate.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/download, polysem/encoder, polysem/training,
           polysem/dictionaries, polysem/senses, polysem/space_training, polysem/disambiguation,
           polysem/induction, polysem/tuning]
    params: [languages, choice, raw_text, thresholds]
    outs: [models/calibration.json, models/fast/calibration.json, data/dev/wsd/shipped.key,
           data/dev/wsd/fast.key]

  calibrate_matching:
    cmd: python -m stages.calibrate_matching
    deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
           data/raw/russe/wiki-wiki/train.csv, data/russe, data/raw/wordnet, data/english,
           data/split, data/sense_sets, data/states/semcor, data/sense_states, data/fast_states,
           data/fast_sense_states, data/definition_states, data/topic_states, models/space,
           models/heads, models/fast/heads, models/calibration.json, models/fast/calibration.json,
           stages/calibrate_matching.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/centerword, polysem/induction,
           polysem/tuning]
    params: [languages, dictionary, thresholds]
    outs: [models/matching.json, models/fast/matching.json]

  predict_english:
    foreach: {shipped: models, fast: models/fast}
    do:
      cmd: python -m stages.predict_english ${key}
      deps: [data/raw/wordnet, data/english, models/space, "${item}/heads", "${item}/tagger",
             "${item}/space.json", "${item}/calibration.json",
             stages/predict_english.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
             polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
             polysem/papers/dece2s, polysem/disambiguation, polysem/tuning]
      outs: ["data/dev/wic/${key}.dev.txt", "data/predictions/wsd/${key}.ALL.key": *git,
             "data/predictions/wic/${key}.test.txt": *git]

  predict_raw_text:
    cmd: python -m stages.predict_raw_text
    deps: [data/raw/wordnet, data/english, models/space, models/heads, models/tagger,
           models/space.json, models/calibration.json,
           stages/predict_raw_text.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/dictionaries, polysem/senses,
           polysem/papers/dece2s, polysem/disambiguation, polysem/tuning]
    outs: [data/raw_text_scores.json, data/predictions/raw_text: *git]

  tune_english:
    cmd: python -m stages.tune_english
    deps: [data/english/semcor.parquet, data/split/dev.key, data/sense_sets, data/states/semcor,
           data/sense_states, data/fast_states, models/heads, models/fast/heads,
           stages/tune_english.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/download, polysem/encoder, polysem/training, polysem/dictionaries,
           polysem/senses, polysem/space_training, polysem/papers/centerword, polysem/induction,
           polysem/tuning]
    params: [languages, english_induction, thresholds, ward]
    outs: [models/english.json, models/fast/english.json, metrics/choices/english_wsi.json: *git]

  # English scores

  score_wsd:
    cmd: python -m stages.score_wsd
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wordnet, data/english/all_words.parquet,
           data/split, data/dev/wsd, data/predictions/wsd, stages/score_wsd.py, polysem/core,
           polysem/io, polysem/datasets, polysem/dictionaries, polysem/tuning]
    metrics: [metrics/wsd.json: *git, metrics/wsd_pos.json: *git, metrics/wsd_rarity.json: *git]

  score_wic:
    cmd: python -m stages.score_wic
    deps: [data/raw/wic/dev/dev.gold.txt, data/raw/wic/test/test.gold.txt, data/english/wic.parquet,
           data/dev/wic, data/predictions/wic,
           stages/score_wic.py, polysem/core, polysem/text, polysem/io, polysem/datasets]
    metrics: [metrics/wic.json: *git]

  score_raw_text:
    cmd: python -m stages.score_raw_text
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/english/all_words.parquet,
           data/predictions/raw_text, data/raw_text_scores.json,
           stages/score_raw_text.py, polysem/core, polysem/io, polysem/datasets]
    metrics: [metrics/raw_text.json: *git]

  score_english:
    cmd: python -m stages.score_english
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wordnet, data/english,
           data/split/dev.key, data/states/semcor, data/states/all_words, models/heads,
           models/space, models/matching.json, models/space.json, models/english.json,
           models/induction.json, metrics/choices/english_wsi.json, stages/score_english.py,
           polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/download,
           polysem/encoder, polysem/training, polysem/dictionaries, polysem/senses,
           polysem/space_training, polysem/papers/centerword, polysem/induction, polysem/tuning]
    params: [languages, english_induction, thresholds, ward]
    metrics: [metrics/english_wsi.json: *git, metrics/english_thresholds.json: *git]

  report:
    cmd: python -m stages.report
    deps: [metrics/wsi.json, metrics/wsd.json, metrics/wic.json, metrics/curves,
           stages/report.py, polysem/core, polysem/report]
    outs: [data/report]

  track:
    desc: Log one MLflow run with all params, metrics, curves and plots
    cmd: python -m stages.track
    deps: [metrics, data/report, stages/track.py, polysem/core, polysem/training, polysem/report]
    params: [params.yaml: null]
    outs: [data/receipts/tracked: {persist: true}]

plots:
  - CENTERWORD dev accuracy: {x: step, y: {metrics/curves/lm.json: dev_accuracy}}
  - CENTERWORD loss:
      {x: step, y: {metrics/curves/lm.json: [train_loss, dev_loss]}, y_label: cross-entropy}
  - DecE2S dev F1: {x: step, y: {metrics/curves/dece2s.json: dev_f1}}
  - DecE2S loss: {x: step, y: {metrics/curves/dece2s.json: [train_loss, dev_loss]},
                  y_label: binary cross-entropy}
  - DecE2S entropy of the capsule weights:
      {x: step, y: {metrics/curves/dece2s.json: capsule_entropy}}
  - Other heads' dev F1:
      x: step
      y: {metrics/curves/bert_wordmatch.json: dev_f1, metrics/curves/gloss_head.json: dev_f1,
          metrics/curves/gloss_examples.json: dev_f1, metrics/curves/fast.json: dev_f1,
          metrics/curves/space.json: dev_f1}
