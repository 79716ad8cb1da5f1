# Each stage lists exactly the code and the params that it uses; a test checks that.

stages:
  check_params:
    desc: Refuse a misspelt or out-of-range param before anything else runs
    cmd: python -m stages.check_params
    deps:
      - stages/check_params.py
      - polysem/batching.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/fast.py
      - polysem/disambiguation/fine_tuning.py
      - polysem/disambiguation/pairs.py
      - polysem/disambiguation/rarity.py
      - polysem/disambiguation/scoring.py
      - polysem/disambiguation/sets.py
      - polysem/disambiguation/split.py
      - polysem/disambiguation/tagger.py
      - polysem/disambiguation/training.py
      - polysem/download/manifest.py
      - polysem/encoder/hardware.py
      - polysem/encoder/int8.py
      - polysem/encoder/linear.py
      - polysem/encoder/model.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/encoder/store.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/joint.py
      - polysem/heads/matching.py
      - polysem/heads/projection.py
      - polysem/induction/centerword.py
      - polysem/induction/clustering.py
      - polysem/induction/contexts.py
      - polysem/induction/english_words.py
      - polysem/induction/examples.py
      - polysem/induction/pieces.py
      - polysem/induction/scoring.py
      - polysem/induction/search.py
      - polysem/induction/sets.py
      - polysem/induction/source.py
      - polysem/induction/statistics.py
      - polysem/induction/thresholds.py
      - polysem/induction/training.py
      - polysem/induction/transformer.py
      - polysem/induction/weights.py
      - polysem/induction/word_vectors.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/revision.py
      - polysem/text/detokenize.py
      - polysem/text/english.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/text/window.py
      - polysem/text/word_index.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_encode.py
      - stages/_launch.py
      - stages/_main.py
      - stages/_sense_head.py
      - stages/_train_head.py
      - stages/_wsd_files.py
      - stages/encode_senses.py
    params:
      - params.yaml:
    outs:
      - data/receipts/params: {persist: true}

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
        - polysem/processes.py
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
      - polysem/processes.py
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
      - polysem/formats/limits.py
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
      - polysem/batching.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/xml.py
      - polysem/induction/contexts.py
      - polysem/induction/extraction.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/text/word_index.py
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
      - polysem/induction/examples.py
      - polysem/induction/pieces.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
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
      - polysem/batching.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/uses.py
      - polysem/induction/centerword.py
      - polysem/induction/pieces.py
      - polysem/induction/transformer.py
      - polysem/params.py
      - polysem/processes.py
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
      - polysem/batching.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/xml.py
      - polysem/induction/statistics.py
      - polysem/params.py
      - polysem/processes.py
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
      - polysem/batching.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/limits.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/xml.py
      - polysem/induction/statistics.py
      - polysem/induction/word_vectors.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/russian.py
      - stages/_main.py
    params: [word_vectors]
    outs:
      - models/word_vectors

  # Past the paper: a sense head, trained on English over a multilingual encoder

  prepare_senses:
    cmd: python -m stages.prepare_senses
    deps:
      - data/russe
      - data/english/semcor.parquet
      - data/english/semcor.key
      - data/raw/mcl_wic/dev.ru-ru.data
      - stages/prepare_senses.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/induction/scoring.py
      - polysem/induction/sets.py
      - polysem/params.py
      - polysem/text/detokenize.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/text/window.py
      - polysem/use.py
      - stages/_main.py
      - stages/_russe_files.py
      - stages/_sense_sets.py
    params: [sense_sets]
    outs:
      - data/sense_sets

  encode_senses:
    desc: Costly, so revision.encode stands in for its code
    cmd: python -m stages.encode_senses
    deps:
      - data/sense_sets
    params: [revision.encode, hardware, sense_encoder]
    outs:
      - data/sense_states

  train_sense_head:
    cmd: python -m stages.train_sense_head
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/sense_sets
      - data/sense_states
      - data/fast_states
      - data/neighbours/fast_states.npy
      - stages/train_sense_head.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/projection.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_launch.py
      - stages/_main.py
      - stages/_sense_head.py
      - stages/_train_head.py
      - stages/_wsd_files.py
    params: [hardware, sense_head]
    outs:
      - models/senses
      - data/sense_vectors
      - metrics/curves/sense_head.json: {cache: false}
    metrics:
      - metrics/training/sense_head.json: {cache: false}

  build_vectors:
    cmd: python -m stages.build_vectors
    deps:
      - polysem/induction/parts
      - data/russe
      - data/attention
      - data/sense_vectors
      - models/word_statistics.parquet
      - models/word_vectors
      - stages/build_vectors.py
      - polysem/batching.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/corpus.py
      - polysem/formats/limits.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/formats/xml.py
      - polysem/induction/scoring.py
      - polysem/induction/source.py
      - polysem/induction/statistics.py
      - polysem/induction/weights.py
      - polysem/induction/word_vectors.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - stages/_bags.py
      - stages/_main.py
      - stages/_russe_files.py
    params: [weights]
    outs:
      - data/vectors
      - models/context_statistics.parquet

  calibrate_senses:
    cmd: python -m stages.calibrate_senses
    deps:
      - data/raw/russe/bts-rnc/train.csv
      - data/raw/russe/active-dict/train.csv
      - data/raw/russe/wiki-wiki/train.csv
      - data/russe
      - data/sense_vectors
      - data/vectors
      - stages/calibrate_senses.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/induction/clustering.py
      - polysem/induction/scoring.py
      - polysem/induction/sets.py
      - polysem/induction/source.py
      - polysem/induction/statistics.py
      - polysem/induction/thresholds.py
      - polysem/induction/weights.py
      - polysem/params.py
      - polysem/text/detokenize.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_gated.py
      - stages/_main.py
      - stages/_russe_files.py
    params: [sense_sets, thresholds]
    outs:
      - models/senses.json
      - data/predictions/mcl_wic: {cache: false}

  score_senses:
    cmd: python -m stages.score_senses
    deps:
      - data/raw/russe
      - data/raw/mcl_wic/dev.ru-ru.gold
      - data/russe
      - data/sense_vectors
      - data/vectors
      - data/predictions/mcl_wic
      - models/senses.json
      - stages/score_senses.py
      - polysem/disambiguation/scoring.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/induction/clustering.py
      - polysem/induction/scoring.py
      - polysem/induction/source.py
      - polysem/induction/statistics.py
      - polysem/induction/thresholds.py
      - polysem/induction/weights.py
      - polysem/params.py
      - polysem/text/detokenize.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - stages/_gated.py
      - stages/_main.py
      - stages/_russe_files.py
    params: [thresholds]
    metrics:
      - metrics/thresholds.json: {cache: false}
      - metrics/mcl_wic.json: {cache: false}

  cluster:
    cmd: python -m stages.cluster
    deps:
      - data/raw/russe/bts-rnc/train.csv
      - data/raw/russe/active-dict/train.csv
      - data/raw/russe/wiki-wiki/train.csv
      - data/russe
      - data/vectors
      - models/senses.json
      - stages/cluster.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/induction/clustering.py
      - polysem/induction/scoring.py
      - polysem/induction/search.py
      - polysem/induction/source.py
      - polysem/induction/statistics.py
      - polysem/induction/thresholds.py
      - polysem/induction/weights.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_cluster.py
      - stages/_gated.py
      - stages/_main.py
      - stages/_russe_files.py
    params: [cluster, weights]
    outs:
      - models/induction.json
      - data/cluster_grid.json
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
      - polysem/formats/limits.py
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
      - polysem/disambiguation/examples.py
      - polysem/disambiguation/sets.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/framework.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/uses.py
      - polysem/formats/wic.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/params.py
      - polysem/text/detokenize.py
      - polysem/text/english.py
      - polysem/text/lemmas.py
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
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/params.py
      - stages/_main.py
    params: [split]
    outs:
      - data/split

  encode:
    foreach: [semcor, examples, glosses, all_words, wic]
    do:
      desc: Costly, so revision.encode stands in for its code
      cmd: python -m stages.encode ${item}
      deps:
        - data/english/${item}.parquet
      params: [revision.encode, hardware, encoder]
      outs:
        - data/states/${item}

  encode_fast:
    desc: Costly, so revision.encode stands in for its code
    cmd: python -m stages.encode_fast
    deps:
      - data/english
    params: [revision.encode, hardware, fast_encoder]
    outs:
      - data/fast_states

  gloss_neighbours:
    cmd: python -m stages.gloss_neighbours
    deps:
      - data/raw/wordnet
      - data/english/glosses.parquet
      - data/states/glosses/states.json
      - data/fast_states/glosses/states.json
      - stages/gloss_neighbours.py
      - polysem/batching.py
      - polysem/disambiguation/neighbours.py
      - polysem/encoder/hardware.py
      - polysem/encoder/int8.py
      - polysem/encoder/linear.py
      - polysem/encoder/model.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/use.py
      - stages/_main.py
    outs:
      - data/neighbours/states.npy
      - data/neighbours/fast_states.npy

  train_dece2s:
    cmd: python -m stages.train_dece2s
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/glosses
      - data/neighbours/states.npy
      - stages/train_dece2s.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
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
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_launch.py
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
      - data/neighbours/states.npy
      - stages/train_wordmatch.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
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
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_launch.py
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
      - data/neighbours/states.npy
      - stages/train_gloss_head.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/context.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/matching.py
      - polysem/heads/projection.py
      - polysem/heads/stored.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_launch.py
      - stages/_main.py
      - stages/_train_head.py
      - stages/_wsd_files.py
    params: [hardware, gloss_head]
    outs:
      - models/wsd/gloss_head
      - models/compare
      - metrics/curves/gloss_head.json: {cache: false}
    metrics:
      - metrics/training/gloss_head.json: {cache: false}

  train_gloss_examples:
    cmd: python -m stages.train_gloss_examples
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/examples
      - data/states/glosses
      - data/neighbours/states.npy
      - stages/train_gloss_examples.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/linear.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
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
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_launch.py
      - stages/_main.py
      - stages/_train_head.py
      - stages/_wsd_files.py
    params: [hardware, gloss_head]
    outs:
      - models/wsd/gloss_examples
      - metrics/curves/gloss_examples.json: {cache: false}
    metrics:
      - metrics/training/gloss_examples.json: {cache: false}

  train_fast:
    cmd: python -m stages.train_fast
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/fast_states
      - data/neighbours/fast_states.npy
      - stages/train_fast.py
      - polysem/batching.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/fast.py
      - polysem/disambiguation/training.py
      - polysem/encoder/hardware.py
      - polysem/encoder/int8.py
      - polysem/encoder/linear.py
      - polysem/encoder/model.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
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
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_launch.py
      - stages/_main.py
      - stages/_train_head.py
      - stages/_wsd_files.py
    params: [hardware, fast_head]
    outs:
      - models/fast/wsd/best
      - data/dev/wsd/fast.key
      - data/predictions/wsd/fast.ALL.key: {cache: false}
      - metrics/curves/fast.json: {cache: false}
    metrics:
      - metrics/training/fast.json: {cache: false}

  train_joint:
    foreach: ${joint.systems}
    do:
      desc: The paper's own setting, which only the paper preset runs
      cmd: python -m stages.train_joint ${item}
      deps:
        - data/raw/wordnet
        - data/raw/wic/train/train.gold.txt
        - data/raw/wic/dev/dev.gold.txt
        - data/english
        - data/split
        - stages/train_joint.py
        - polysem/batching.py
        - polysem/disambiguation/candidates.py
        - polysem/disambiguation/fine_tuning.py
        - polysem/disambiguation/scoring.py
        - polysem/disambiguation/training.py
        - polysem/encoder/hardware.py
        - polysem/encoder/int8.py
        - polysem/encoder/linear.py
        - polysem/encoder/model.py
        - polysem/encoder/passages.py
        - polysem/encoder/pretrained.py
        - polysem/encoder/states.py
        - polysem/errors.py
        - polysem/files.py
        - polysem/formats/keys.py
        - polysem/formats/limits.py
        - polysem/formats/plain.py
        - polysem/formats/uses.py
        - polysem/formats/wic.py
        - polysem/formats/wordnet.py
        - polysem/heads/base.py
        - polysem/heads/capsules.py
        - polysem/heads/context.py
        - polysem/heads/gloss.py
        - polysem/heads/inputs.py
        - polysem/heads/joint.py
        - polysem/heads/matching.py
        - polysem/kept.py
        - polysem/locations.py
        - polysem/params.py
        - polysem/processes.py
        - polysem/progress.py
        - polysem/text/detokenize.py
        - polysem/text/window.py
        - polysem/training/checkpoint.py
        - polysem/training/loop.py
        - polysem/training/tracking.py
        - polysem/use.py
        - polysem/weights.py
        - stages/_launch.py
        - stages/_main.py
        - stages/_wic_files.py
        - stages/_wsd_files.py
      params: [hardware, encoder, capsule, matching, joint]
      outs:
        - models/joint
        - data/dev/wsd/${item}.key
        - data/dev/wic/${item}.dev.txt
        - data/predictions/wsd/${item}.ALL.key: {cache: false}
        - data/predictions/wic/${item}.test.txt: {cache: false}
        - metrics/curves/${item}.json: {cache: false}
        - metrics/curves/${item}_wic.json: {cache: false}

  predict_wsd:
    foreach: [dece2s, bert_wordmatch, gloss_head, gloss_examples]
    do:
      cmd: python -m stages.predict_wsd ${item}
      deps:
        - data/raw/wordnet
        - data/english
        - data/split
        - data/states/semcor
        - data/states/glosses
        - data/states/all_words
        - data/neighbours/states.npy
        - models/wsd/${item}
        - stages/predict_wsd.py
        - polysem/disambiguation/candidates.py
        - polysem/encoder/states.py
        - polysem/errors.py
        - polysem/files.py
        - polysem/formats/keys.py
        - polysem/formats/limits.py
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
      - polysem/formats/limits.py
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
    cmd: python -m stages.choose_wsd dece2s bert_wordmatch gloss_head gloss_examples
    deps:
      - data/raw/wordnet
      - data/split
      - data/dev/wsd/dece2s.key
      - data/dev/wsd/bert_wordmatch.key
      - data/dev/wsd/gloss_head.key
      - data/dev/wsd/gloss_examples.key
      - data/predictions/wsd/dece2s.ALL.key
      - data/predictions/wsd/bert_wordmatch.ALL.key
      - data/predictions/wsd/gloss_head.ALL.key
      - data/predictions/wsd/gloss_examples.ALL.key
      - models/wsd/dece2s
      - models/wsd/bert_wordmatch
      - models/wsd/gloss_head
      - models/wsd/gloss_examples
      - stages/choose_wsd.py
      - polysem/disambiguation/rarity.py
      - polysem/disambiguation/scoring.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/wordnet.py
      - polysem/params.py
      - polysem/use.py
      - stages/_main.py
    params: [choice]
    outs:
      - models/wsd/best
      - data/dev/wsd/best.key
      - data/predictions/wsd/best.ALL.key: {cache: false}
      - metrics/choices/wsd.json: {cache: false}

  score_wsd:
    cmd: python -m stages.score_wsd
    deps:
      - data/raw/wsd_eval/ALL/ALL.gold.key.txt
      - data/raw/wordnet
      - data/english/all_words.parquet
      - data/split
      - data/dev/wsd
      - data/predictions/wsd
      - stages/score_wsd.py
      - polysem/disambiguation/rarity.py
      - polysem/disambiguation/scoring.py
      - polysem/disambiguation/sets.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/params.py
      - polysem/use.py
      - stages/_main.py
    metrics:
      - metrics/wsd.json: {cache: false}
      - metrics/wsd_pos.json: {cache: false}
      - metrics/wsd_rarity.json: {cache: false}

  encode_wic_glosses:
    cmd: python -m stages.encode_wic_glosses
    deps:
      - data/raw/wordnet
      - data/english/wic.parquet
      - stages/encode_wic_glosses.py
      - polysem/batching.py
      - polysem/disambiguation/neighbours.py
      - polysem/disambiguation/sets.py
      - polysem/encoder/hardware.py
      - polysem/encoder/int8.py
      - polysem/encoder/linear.py
      - polysem/encoder/model.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/encoder/store.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/revision.py
      - polysem/use.py
      - stages/_main.py
    params: [revision.encode, hardware, encoder]
    outs:
      - data/wic_glosses

  train_wic:
    cmd: python -m stages.train_wic
    deps:
      - data/raw/wordnet
      - data/raw/wic/train/train.gold.txt
      - data/raw/wic/dev/dev.gold.txt
      - data/english/wic.parquet
      - data/states/wic
      - data/fast_states/wic
      - data/wic_glosses
      - models/wsd/dece2s
      - models/wsd/gloss_head
      - models/compare
      - models/fast/wsd/best
      - stages/train_wic.py
      - polysem/disambiguation/agreement.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/pairs.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/limits.py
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
      - polysem/heads/projection.py
      - polysem/heads/stored.py
      - polysem/params.py
      - polysem/text/detokenize.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_wic_files.py
    params: [wic]
    outs:
      - models/wic_threshold.json
      - data/dev/wic/bert_cosine.dev.txt
      - data/dev/wic/dece2s.dev.txt
      - data/dev/wic/ensemble.dev.txt
      - data/dev/wic/shipped.dev.txt
      - data/dev/wic/fast.dev.txt
      - data/dev/wic/best.dev.txt
      - data/predictions/wic/bert_cosine.test.txt: {cache: false}
      - data/predictions/wic/dece2s.test.txt: {cache: false}
      - data/predictions/wic/ensemble.test.txt: {cache: false}
      - data/predictions/wic/shipped.test.txt: {cache: false}
      - data/predictions/wic/fast.test.txt: {cache: false}
      - data/predictions/wic/best.test.txt: {cache: false}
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
      - polysem/formats/limits.py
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
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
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

  train_fast_tagger:
    cmd: python -m stages.train_tagger fast
    deps:
      - data/raw/semcor
      - data/english/semcor.parquet
      - data/split/dev.key
      - data/fast_states/semcor
      - stages/train_tagger.py
      - polysem/disambiguation/tagger.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/semcor.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/formats/xml.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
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
      - models/fast/tagger
      - metrics/curves/fast_tagger.json: {cache: false}
    metrics:
      - metrics/training/fast_tagger.json: {cache: false}

  calibrate:
    cmd: python -m stages.calibrate
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/glosses
      - data/fast_states
      - data/neighbours
      - models/wsd/best
      - models/fast/wsd/best
      - models/wic_threshold.json
      - stages/calibrate.py
      - polysem/disambiguation/calibration.py
      - polysem/disambiguation/candidates.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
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
      - models/fast/calibration.json

  predict_raw_text:
    cmd: python -m stages.predict_raw_text
    deps:
      - data/raw/wordnet
      - data/english/all_words.parquet
      - data/english/glosses.parquet
      - data/states/glosses
      - models/wsd/best
      - models/compare
      - models/tagger
      - models/calibration.json
      - stages/predict_raw_text.py
      - polysem/batching.py
      - polysem/comparison.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/disambiguator.py
      - polysem/disambiguation/gloss_cache.py
      - polysem/disambiguation/mentions.py
      - polysem/disambiguation/neighbours.py
      - polysem/disambiguation/raw_text.py
      - polysem/disambiguation/resolver.py
      - polysem/disambiguation/results.py
      - polysem/disambiguation/tagger.py
      - polysem/download/fetch.py
      - polysem/download/http.py
      - polysem/download/manifest.py
      - polysem/encoder/hardware.py
      - polysem/encoder/int8.py
      - polysem/encoder/linear.py
      - polysem/encoder/model.py
      - polysem/encoder/passages.py
      - polysem/encoder/pretrained.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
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
      - polysem/heads/projection.py
      - polysem/heads/stored.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/models.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/detokenize.py
      - polysem/text/english.py
      - polysem/text/lemmas.py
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
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/use.py
      - stages/_main.py
    metrics:
      - metrics/raw_text.json: {cache: false}

  # English induction, through the best head's sense vectors

  tune_english:
    cmd: python -m stages.tune_english
    deps:
      - data/english/semcor.parquet
      - data/split/dev.key
      - data/states/semcor
      - models/wsd/best
      - stages/tune_english.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/heads/base.py
      - polysem/heads/inputs.py
      - polysem/heads/projection.py
      - polysem/induction/clustering.py
      - polysem/induction/english_words.py
      - polysem/induction/scoring.py
      - polysem/induction/thresholds.py
      - polysem/params.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_english_words.py
      - stages/_main.py
    params: [english_induction, thresholds]
    outs:
      - models/english.json
      - metrics/choices/english_wsi.json: {cache: false}

  score_english:
    cmd: python -m stages.score_english
    deps:
      - data/raw/wsd_eval/ALL/ALL.gold.key.txt
      - data/english
      - data/split/dev.key
      - data/states/semcor
      - data/states/all_words
      - models/wsd/best
      - models/english.json
      - metrics/choices/english_wsi.json
      - stages/score_english.py
      - polysem/encoder/states.py
      - polysem/errors.py
      - polysem/files.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/plain.py
      - polysem/formats/uses.py
      - polysem/heads/base.py
      - polysem/heads/inputs.py
      - polysem/heads/projection.py
      - polysem/induction/clustering.py
      - polysem/induction/english_words.py
      - polysem/induction/scoring.py
      - polysem/induction/thresholds.py
      - polysem/params.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_english_words.py
      - stages/_main.py
    params: [english_induction, thresholds]
    metrics:
      - metrics/english_wsi.json: {cache: false}
      - metrics/english_thresholds.json: {cache: false}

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
      - polysem/processes.py
      - polysem/report/results.py
      - polysem/training/tracking.py
      - stages/_main.py
    params:
      - params.yaml:
    outs:
      - data/receipts/tracked: {persist: true}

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
      y:
        metrics/curves/bert_wordmatch.json: dev_f1
        metrics/curves/gloss_head.json: dev_f1
        metrics/curves/gloss_examples.json: dev_f1
        metrics/curves/fast.json: dev_f1
