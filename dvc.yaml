# The two papers and their baselines. shipped/dvc.yaml makes the model that ships.
# stages/own/dvc.yaml scores your own sets, if params.yaml names any, and `track` waits for it.
# A stage lists its data, then its script and the packages that it imports; a test checks those.
# An output marked *git is committed, and the others go into DVC's cache.

stages:
  check_params:
    desc: Refuse a misspelt or out-of-range param before anything else runs
    cmd: python -m stages.check_params
    deps: ["${download.manifest}", stages/check_params.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets, polysem/download, polysem/encoder, polysem/training,
           polysem/dictionaries, polysem/heads, polysem/clustering, polysem/papers/centerword,
           polysem/papers/dece2s]
    params: [params.yaml: null]
    outs: [data/receipts/params: {persist: true}]

  download:
    foreach: ${download.sources}
    do:
      cmd: python -m stages.download ${download.manifest} ${item} data/raw/${item}
      deps: [data/receipts/params, "${download.manifest}", stages/download.py, polysem/core,
             polysem/datasets, polysem/download]
      outs: ["data/raw/${item}"]

  download_corpus:
    cmd: python -m stages.download ${download.manifest} ${download.corpus} data/raw/corpus
    deps: [data/receipts/params, "${download.manifest}", stages/download.py, polysem/core,
           polysem/datasets, polysem/download]
    outs: [data/raw/corpus]

  # Induction (Struyanskiy and Arefyev): guess a hidden word, and weight its context by attention

  prepare_russe:
    cmd: python -m stages.prepare_russe
    deps: [data/raw/russe, stages/prepare_russe.py, polysem/core, polysem/text, polysem/io,
           polysem/datasets]
    outs: [data/russe]

  extract_contexts:
    cmd: python -m stages.extract_contexts
    deps: ["${corpus.path}", data/russe, stages/extract_contexts.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets, polysem/papers/centerword]
    params: [corpus, contexts]
    outs: [data/contexts.parquet]

  train_tokenizer:
    cmd: python -m stages.train_tokenizer
    deps: [data/contexts.parquet, stages/train_tokenizer.py, polysem/core, polysem/text,
           polysem/papers/centerword]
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

  build_vectors:
    cmd: python -m stages.build_vectors
    deps: [data/attention, models/word_statistics.parquet, models/word_vectors,
           stages/build_vectors.py, polysem/core, polysem/text, polysem/io, polysem/datasets,
           polysem/papers/centerword]
    params: [weights]
    outs: [data/vectors, models/context_statistics.parquet]

  cluster:
    cmd: python -m stages.cluster
    deps: [data/raw/russe/bts-rnc/train.csv, data/raw/russe/active-dict/train.csv,
           data/raw/russe/wiki-wiki/train.csv, data/russe, data/vectors, stages/cluster.py,
           polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/clustering,
           polysem/papers/centerword]
    params: [cluster, ward, weights]
    outs: [models/clustering.json, data/cluster_grid.json, data/dev/wsi, data/predictions/wsi: *git,
           metrics/choices/wsi.json: *git]

  score_wsi:
    cmd: python -m stages.score_wsi
    deps: [data/raw/russe, data/dev/wsi, data/predictions/wsi, stages/score_wsi.py, polysem/core,
           polysem/text, polysem/io, polysem/datasets]
    metrics: [metrics/wsi.json: *git]

  # Disambiguation (DecE2S, Liu et al.): encode once, then train word matching on the stored states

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
    deps: [data/english/semcor.key, stages/split_semcor.py, polysem/core, polysem/io,
           polysem/datasets]
    params: [split]
    outs: [data/split]

  encode:
    foreach: [semcor, glosses, all_words, wic]
    do:
      desc: *costly
      cmd: python -m stages.encode ${item}
      deps: ["data/english/${item}.parquet"]
      params: [revision.encode, hardware, encoder]
      outs: ["data/states/${item}"]

  train_dece2s:
    cmd: python -m stages.train_dece2s
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           stages/train_dece2s.py, polysem/core, polysem/io, polysem/datasets, polysem/encoder,
           polysem/training, polysem/dictionaries, polysem/heads, polysem/papers/dece2s]
    params: [hardware, capsule, matching]
    outs: [models/wsd/dece2s, metrics/curves/dece2s.json: *git]
    metrics: [metrics/training/dece2s.json: *git]

  train_wordmatch:
    cmd: python -m stages.train_wordmatch
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
           stages/train_wordmatch.py, polysem/core, polysem/io, polysem/datasets, polysem/encoder,
           polysem/training, polysem/dictionaries, polysem/heads, polysem/papers/dece2s]
    params: [hardware, matching]
    outs: [models/wsd/bert_wordmatch, metrics/curves/bert_wordmatch.json: *git]
    metrics: [metrics/training/bert_wordmatch.json: *git]

  train_joint:
    foreach: ${joint.systems}
    do:
      desc: The paper's own setting, which only the paper preset runs
      cmd: python -m stages.train_joint ${item}
      deps: [data/raw/wordnet, data/english, data/split, data/raw/wic/train/train.gold.txt,
             data/raw/wic/dev/dev.gold.txt, stages/train_joint.py, polysem/core, polysem/text,
             polysem/io, polysem/datasets, polysem/encoder, polysem/training, polysem/dictionaries,
             polysem/heads, polysem/papers/dece2s]
      params: [hardware, encoder, capsule, matching, joint]
      outs: [models/joint, "data/dev/wsd/${item}.key", "data/dev/wic/${item}.dev.txt",
             "data/predictions/wsd/${item}.ALL.key": *git,
             "data/predictions/wic/${item}.test.txt": *git, "metrics/curves/${item}.json": *git,
             "metrics/curves/${item}_wic.json": *git]

  predict_wsd:
    foreach: [dece2s, bert_wordmatch]
    do:
      cmd: python -m stages.predict_wsd ${item}
      deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/glosses,
             data/states/all_words, "models/wsd/${item}", stages/predict_wsd.py, polysem/core,
             polysem/io, polysem/datasets, polysem/encoder, polysem/dictionaries, polysem/heads,
             polysem/papers/dece2s]
      outs: ["data/dev/wsd/${item}.key", "data/predictions/wsd/${item}.ALL.key": *git]

  predict_baselines:
    cmd: python -m stages.predict_baselines
    deps: [data/raw/wordnet, data/english, data/split, data/states/semcor, data/states/all_words,
           stages/predict_baselines.py, polysem/core, polysem/io, polysem/datasets, polysem/encoder,
           polysem/dictionaries, polysem/heads, polysem/papers/dece2s]
    outs: [data/dev/wsd/first_sense.key, data/dev/wsd/mfs.key, data/dev/wsd/bert_knn.key,
           data/predictions/wsd/first_sense.ALL.key: *git, data/predictions/wsd/mfs.ALL.key: *git,
           data/predictions/wsd/bert_knn.ALL.key: *git]

  score_wsd:
    cmd: python -m stages.score_wsd
    deps: [data/raw/wsd_eval/ALL/ALL.gold.key.txt, data/raw/wordnet, data/english/all_words.parquet,
           data/split, data/dev/wsd, data/predictions/wsd, stages/score_wsd.py, polysem/core,
           polysem/io, polysem/datasets, polysem/dictionaries]
    metrics: [metrics/wsd.json: *git, metrics/wsd_pos.json: *git, metrics/wsd_rarity.json: *git]

  train_wic:
    cmd: python -m stages.train_wic
    deps: [data/raw/wic/train/train.gold.txt, data/raw/wic/dev/dev.gold.txt,
           data/english/wic.parquet, data/states/wic, models/wsd/dece2s, stages/train_wic.py,
           polysem/core, polysem/text, polysem/io, polysem/datasets, polysem/encoder, polysem/heads,
           polysem/papers/dece2s]
    params: [wic]
    outs: [models/same_sense.json, data/dev/wic/bert_cosine.dev.txt, data/dev/wic/dece2s.dev.txt,
           data/predictions/wic/bert_cosine.test.txt: *git,
           data/predictions/wic/dece2s.test.txt: *git]

  score_wic:
    cmd: python -m stages.score_wic
    deps: [data/raw/wic/dev/dev.gold.txt, data/raw/wic/test/test.gold.txt, data/english/wic.parquet,
           data/dev/wic, data/predictions/wic, stages/score_wic.py, polysem/core, polysem/text,
           polysem/io, polysem/datasets]
    metrics: [metrics/wic.json: *git]

  # Both

  write_manifest:
    desc: So that the commands can answer with these models, by --model PROJECT
    cmd: python -m stages.write_manifest
    deps: [models/clustering.json, models/same_sense.json, stages/write_manifest.py, polysem/core,
           polysem/text, polysem/clustering, polysem/model]
    outs: [models/papers/manifest.json]

  report:
    cmd: python -m stages.report
    deps: [metrics/wsi.json, metrics/wsd.json, metrics/wic.json, metrics/curves, stages/report.py,
           polysem/core, polysem/report]
    outs: [data/report]

  track:
    desc: Log one MLflow run with all params, metrics, curves and plots
    cmd: python -m stages.track
    deps: [metrics, data/report, stages/track.py, polysem/core, polysem/training, polysem/report]
    params: [params.yaml: null]
    outs: [data/receipts/tracked: {persist: true}]

plots:
  - CENTERWORD dev accuracy: {x: step, y: {metrics/curves/lm.json: dev_accuracy}}
  - CENTERWORD loss: {x: step, y: {metrics/curves/lm.json: [train_loss, dev_loss]}}
  - DecE2S dev F1: {x: step, y: {metrics/curves/dece2s.json: dev_f1}}
  - DecE2S loss: {x: step, y: {metrics/curves/dece2s.json: [train_loss, dev_loss]}}
  - DecE2S entropy of the capsule weights:
      {x: step, y: {metrics/curves/dece2s.json: capsule_entropy}}
  - BERT word matching dev F1: {x: step, y: {metrics/curves/bert_wordmatch.json: dev_f1}}
