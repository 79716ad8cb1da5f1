# Each stage lists exactly the code and the params that it uses; tests/test_dependencies.py checks.

stages:
  check_params:
    desc: Refuse a misspelt or out-of-range param before anything else runs
    cmd: python -m stages.check_params
    deps:
      - stages/check_params.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/pairs.py
      - polysem/disambiguation/sets.py
      - polysem/disambiguation/split.py
      - polysem/disambiguation/tagger.py
      - polysem/disambiguation/training.py
      - polysem/download/manifest.py
      - polysem/encoder/batching.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/model.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/inputs.py
      - polysem/induction/centerword.py
      - polysem/induction/clustering.py
      - polysem/induction/contexts.py
      - polysem/induction/pieces.py
      - polysem/induction/scoring.py
      - polysem/induction/search.py
      - polysem/induction/statistics.py
      - polysem/induction/training.py
      - polysem/induction/transformer.py
      - polysem/induction/weights.py
      - polysem/induction/word_vectors.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/revision.py
      - polysem/text/detokenize.py
      - polysem/text/english.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
    params:
      - params.yaml:
    outs:
      - data/receipts/params: {cache: false, persist: true}

  download:
    foreach: ${download.sources}
    do:
      cmd: python -m stages.download ${download.manifest} ${item} data/raw/${item}
      deps:
        - data/receipts/params
        - ${download.manifest}
        - stages/download.py
        - polysem/download/fetch.py
        - polysem/download/http.py
        - polysem/download/manifest.py
        - polysem/errors.py
        - polysem/files.py
        - polysem/formats/navec.py
        - polysem/locations.py
        - polysem/params.py
        - polysem/progress.py
        - stages/_main.py
      outs:
        - data/raw/${item}

  download_corpus:
    cmd: python -m stages.download ${download.manifest} ${download.corpus} data/raw/corpus
    deps:
      - data/receipts/params
      - ${download.manifest}
      - stages/download.py
      - polysem/download/fetch.py
      - polysem/download/http.py
      - polysem/download/manifest.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/navec.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/progress.py
      - stages/_main.py
    outs:
      - data/raw/corpus

  # Induction (Struyanskiy and Arefyev)

  prepare_russe:
    cmd: python -m stages.prepare_russe
    deps:
      - data/raw/russe
      - stages/prepare_russe.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - stages/_main.py
    outs:
      - data/russe

  extract_contexts:
    cmd: python -m stages.extract_contexts
    deps:
      - ${corpus.path}
      - data/russe
      - stages/extract_contexts.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/xml.py
      - polysem/induction/contexts.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - stages/_main.py
    params: [corpus, contexts]
    outs:
      - data/contexts.parquet

  train_tokenizer:
    cmd: python -m stages.train_tokenizer
    deps:
      - data/contexts.parquet
      - stages/train_tokenizer.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/induction/pieces.py
      - polysem/params.py
      - polysem/text/russian.py
      - stages/_main.py
    params: [tokenizer]
    outs:
      - models/pieces.model

  train_lm:
    desc: Costly, so revision.train_lm stands in for its code
    cmd: python -m stages.train_lm
    deps:
      - data/contexts.parquet
      - models/pieces.model
    params: [revision.train_lm, hardware, transformer, lm]
    outs:
      - models/centerword
      - metrics/curves/lm.json: {cache: false}
    metrics:
      - metrics/lm.json: {cache: false}

  extract_attention:
    cmd: python -m stages.extract_attention
    deps:
      - data/russe
      - models/centerword
      - stages/extract_attention.py
      - polysem/encoder/batching.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/uses.py
      - polysem/induction/centerword.py
      - polysem/induction/pieces.py
      - polysem/induction/transformer.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
    outs:
      - data/attention

  word_statistics:
    cmd: python -m stages.word_statistics
    deps:
      - ${corpus.path}
      - stages/word_statistics.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/plain.py
      - polysem/formats/xml.py
      - polysem/induction/statistics.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/russian.py
      - stages/_main.py
    params: [corpus, statistics]
    outs:
      - models/word_statistics.parquet

  word_vectors:
    cmd: python -m stages.word_vectors
    deps:
      - ${word_vectors.path}
      - stages/word_vectors.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/xml.py
      - polysem/induction/statistics.py
      - polysem/induction/word_vectors.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/russian.py
      - stages/_main.py
    params: [word_vectors]
    outs:
      - models/word_vectors

  build_vectors:
    cmd: python -m stages.build_vectors
    deps:
      - data/attention
      - models/word_statistics.parquet
      - models/word_vectors
      - stages/build_vectors.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/xml.py
      - polysem/induction/statistics.py
      - polysem/induction/weights.py
      - polysem/induction/word_vectors.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/russian.py
      - stages/_main.py
    params: [weights]
    outs:
      - data/vectors
      - models/context_statistics.parquet

  cluster:
    cmd: python -m stages.cluster
    deps:
      - data/raw/russe/bts-rnc/train.csv
      - data/raw/russe/active-dict/train.csv
      - data/raw/russe/wiki-wiki/train.csv
      - data/russe
      - data/vectors
      - stages/cluster.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/induction/clustering.py
      - polysem/induction/scoring.py
      - polysem/induction/search.py
      - polysem/induction/statistics.py
      - polysem/induction/weights.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
    params: [cluster, weights]
    outs:
      - models/induction.json
      - data/dev/wsi
      - data/predictions/wsi: {cache: false}
      - metrics/choices/wsi.json: {cache: false}

  score_wsi:
    cmd: python -m stages.score_wsi
    deps:
      - data/raw/russe
      - data/dev/wsi
      - data/predictions/wsi
      - stages/score_wsi.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/induction/scoring.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - stages/_main.py
    metrics:
      - metrics/wsi.json: {cache: false}

  # Disambiguation (DecE2S, Liu et al.)

  prepare_english:
    cmd: python -m stages.prepare_english
    deps:
      - data/raw/semcor
      - data/raw/wordnet
      - data/raw/wsd_eval/ALL/ALL.data.xml
      - data/raw/wic/train/train.data.txt
      - data/raw/wic/dev/dev.data.txt
      - data/raw/wic/test/test.data.txt
      - stages/prepare_english.py
      - polysem/disambiguation/sets.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/framework.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/params.py
      - polysem/text/detokenize.py
      - polysem/use.py
      - stages/_main.py
    params: [english]
    outs:
      - data/english

  split_semcor:
    cmd: python -m stages.split_semcor
    deps:
      - data/english/semcor.key
      - stages/split_semcor.py
      - polysem/disambiguation/split.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/params.py
      - stages/_main.py
    params: [split]
    outs:
      - data/split

  encode:
    foreach: [semcor, glosses, all_words, wic]
    do:
      desc: Costly, so revision.encode stands in for its code
      cmd: python -m stages.encode ${item}
      deps:
        - data/english/${item}.parquet
      params: [revision.encode, hardware, encoder]
      outs:
        - data/states/${item}

  train_dece2s:
    cmd: python -m stages.train_dece2s
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/glosses
      - stages/train_dece2s.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/matching.py
      - polysem/heads/stored.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_train_head.py
      - stages/_wsd_files.py
    params: [hardware, capsule, matching]
    outs:
      - models/wsd/dece2s
      - metrics/curves/dece2s.json: {cache: false}
    metrics:
      - metrics/training/dece2s.json: {cache: false}

  train_wordmatch:
    cmd: python -m stages.train_wordmatch
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/glosses
      - stages/train_wordmatch.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/matching.py
      - polysem/heads/stored.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_train_head.py
      - stages/_wsd_files.py
    params: [hardware, matching]
    outs:
      - models/wsd/bert_wordmatch
      - metrics/curves/bert_wordmatch.json: {cache: false}
    metrics:
      - metrics/training/bert_wordmatch.json: {cache: false}

  train_gloss_head:
    cmd: python -m stages.train_gloss_head
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/glosses
      - stages/train_gloss_head.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/matching.py
      - polysem/heads/stored.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_train_head.py
      - stages/_wsd_files.py
    params: [hardware, gloss_head]
    outs:
      - models/wsd/gloss_head
      - metrics/curves/gloss_head.json: {cache: false}
    metrics:
      - metrics/training/gloss_head.json: {cache: false}

  predict_wsd:
    foreach: [dece2s, bert_wordmatch, gloss_head]
    do:
      cmd: python -m stages.predict_wsd ${item}
      deps:
        - data/raw/wordnet
        - data/english
        - data/split
        - data/states/semcor
        - data/states/glosses
        - data/states/all_words
        - models/wsd/${item}
        - stages/predict_wsd.py
        - polysem/disambiguation/candidates.py
        - polysem/encoder/states.py
        - polysem/errors.py
        - polysem/files.py
        - polysem/formats/keys.py
        - polysem/formats/plain.py
        - polysem/formats/uses.py
        - polysem/formats/wordnet.py
        - polysem/heads/base.py
        - polysem/heads/capsules.py
        - polysem/heads/context.py
        - polysem/heads/gloss.py
        - polysem/heads/inputs.py
        - polysem/heads/matching.py
        - polysem/heads/stored.py
        - polysem/params.py
        - polysem/use.py
        - polysem/weights.py
        - stages/_main.py
        - stages/_wsd_files.py
      outs:
        - data/dev/wsd/${item}.key
        - data/predictions/wsd/${item}.ALL.key: {cache: false}

  predict_baselines:
    cmd: python -m stages.predict_baselines
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/all_words
      - stages/predict_baselines.py
      - polysem/disambiguation/baselines.py
      - polysem/disambiguation/candidates.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/inputs.py
      - polysem/params.py
      - polysem/use.py
      - stages/_main.py
      - stages/_wsd_files.py
    outs:
      - data/dev/wsd/first_sense.key
      - data/dev/wsd/mfs.key
      - data/dev/wsd/bert_knn.key
      - data/predictions/wsd/first_sense.ALL.key: {cache: false}
      - data/predictions/wsd/mfs.ALL.key: {cache: false}
      - data/predictions/wsd/bert_knn.ALL.key: {cache: false}

  choose_wsd:
    cmd: python -m stages.choose_wsd dece2s bert_wordmatch gloss_head
    deps:
      - data/split/dev.key
      - data/dev/wsd/dece2s.key
      - data/dev/wsd/bert_wordmatch.key
      - data/dev/wsd/gloss_head.key
      - data/predictions/wsd/dece2s.ALL.key
      - data/predictions/wsd/bert_wordmatch.ALL.key
      - data/predictions/wsd/gloss_head.ALL.key
      - models/wsd/dece2s
      - models/wsd/bert_wordmatch
      - models/wsd/gloss_head
      - stages/choose_wsd.py
      - polysem/disambiguation/scoring.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - stages/_main.py
    outs:
      - models/wsd/best
      - data/dev/wsd/best.key
      - data/predictions/wsd/best.ALL.key: {cache: false}
      - metrics/choices/wsd.json: {cache: false}

  score_wsd:
    cmd: python -m stages.score_wsd
    deps:
      - data/raw/wsd_eval/ALL/ALL.gold.key.txt
      - data/english/all_words.parquet
      - data/split/dev.key
      - data/dev/wsd
      - data/predictions/wsd
      - stages/score_wsd.py
      - polysem/disambiguation/scoring.py
      - polysem/disambiguation/sets.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/params.py
      - polysem/use.py
      - stages/_main.py
    metrics:
      - metrics/wsd.json: {cache: false}
      - metrics/wsd_pos.json: {cache: false}

  train_wic:
    cmd: python -m stages.train_wic
    deps:
      - data/raw/wic/train/train.gold.txt
      - data/raw/wic/dev/dev.gold.txt
      - data/english/wic.parquet
      - data/states/wic
      - models/wsd/dece2s
      - models/wsd/best
      - stages/train_wic.py
      - polysem/disambiguation/pairs.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/matching.py
      - polysem/heads/stored.py
      - polysem/params.py
      - polysem/text/detokenize.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
    params: [wic]
    outs:
      - models/wic_threshold.json
      - data/dev/wic
      - data/predictions/wic: {cache: false}
      - metrics/choices/wic.json: {cache: false}

  score_wic:
    cmd: python -m stages.score_wic
    deps:
      - data/raw/wic/dev/dev.gold.txt
      - data/raw/wic/test/test.gold.txt
      - data/english/wic.parquet
      - data/dev/wic
      - data/predictions/wic
      - stages/score_wic.py
      - polysem/disambiguation/scoring.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/text/detokenize.py
      - polysem/use.py
      - stages/_main.py
    metrics:
      - metrics/wic.json: {cache: false}

  # Raw English text, as `polysem disambiguate` reads it

  train_tagger:
    cmd: python -m stages.train_tagger
    deps:
      - data/raw/semcor
      - data/english/semcor.parquet
      - data/split/dev.key
      - data/states/semcor
      - stages/train_tagger.py
      - polysem/disambiguation/tagger.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/detokenize.py
      - polysem/text/english.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
    params: [tagger]
    outs:
      - models/tagger
      - metrics/curves/tagger.json: {cache: false}
    metrics:
      - metrics/training/tagger.json: {cache: false}

  calibrate:
    cmd: python -m stages.calibrate
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/glosses
      - models/wsd/best
      - models/wic_threshold.json
      - stages/calibrate.py
      - polysem/disambiguation/calibration.py
      - polysem/disambiguation/candidates.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/matching.py
      - polysem/heads/stored.py
      - polysem/params.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_wsd_files.py
    outs:
      - models/calibration.json

  predict_raw_text:
    cmd: python -m stages.predict_raw_text
    deps:
      - data/raw/wordnet
      - data/english/all_words.parquet
      - data/english/glosses.parquet
      - data/states/glosses
      - models/wsd/best
      - models/tagger
      - models/calibration.json
      - stages/predict_raw_text.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/disambiguator.py
      - polysem/disambiguation/gloss_cache.py
      - polysem/disambiguation/lemmas.py
      - polysem/disambiguation/mentions.py
      - polysem/disambiguation/raw_text.py
      - polysem/disambiguation/resolver.py
      - polysem/disambiguation/results.py
      - polysem/disambiguation/tagger.py
      - polysem/download/fetch.py
      - polysem/download/http.py
      - polysem/download/manifest.py
      - polysem/encoder/batching.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/model.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/matching.py
      - polysem/heads/stored.py
      - polysem/locations.py
      - polysem/models.py
      - polysem/params.py
      - polysem/progress.py
      - polysem/text/detokenize.py
      - polysem/text/english.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
    outs:
      - data/predictions/raw_text: {cache: false}
      - data/raw_text_scores.json

  score_raw_text:
    cmd: python -m stages.score_raw_text
    deps:
      - data/raw/wsd_eval/ALL/ALL.gold.key.txt
      - data/english/all_words.parquet
      - data/predictions/raw_text
      - data/raw_text_scores.json
      - stages/score_raw_text.py
      - polysem/disambiguation/scoring.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/use.py
      - stages/_main.py
    metrics:
      - metrics/raw_text.json: {cache: false}

  # Both

  report:
    cmd: python -m stages.report
    deps:
      - metrics/wsi.json
      - metrics/wsd.json
      - metrics/wic.json
      - metrics/curves
      - stages/report.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/report/plots.py
      - stages/_main.py
    outs:
      - data/report

  track:
    desc: Log one MLflow run with all params, metrics, curves and plots
    cmd: python -m stages.track
    deps:
      - metrics
      - data/report
      - stages/track.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/report/results.py
      - polysem/training/tracking.py
      - stages/_main.py
    params:
      - params.yaml:
    outs:
      - data/receipts/tracked: {cache: false, persist: true}

plots:
  - CENTERWORD dev accuracy:
      x: step
      y: {metrics/curves/lm.json: dev_accuracy}
  - CENTERWORD loss:
      x: step
      y: {metrics/curves/lm.json: [train_loss, dev_loss]}
      y_label: cross-entropy
  - DecE2S dev F1:
      x: step
      y: {metrics/curves/dece2s.json: dev_f1}
  - DecE2S loss:
      x: step
      y: {metrics/curves/dece2s.json: [train_loss, dev_loss]}
      y_label: binary cross-entropy
  - DecE2S entropy of the capsule weights:
      x: step
      y: {metrics/curves/dece2s.json: capsule_entropy}
  - Other heads' dev F1:
      x: step
      y: {metrics/curves/bert_wordmatch.json: dev_f1, metrics/curves/gloss_head.json: dev_f1}
