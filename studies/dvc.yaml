# The papers' experiments: `dvc repro studies/dvc.yaml`. Paths are relative to the project.

stages:
  # Disambiguation

  ablate:
    desc: Costly, so revision.studies stands in for its code
    wdir: ..
    cmd: python -m studies.ablate
    deps:
      - data/raw/wordnet
      - data/english
      - data/split
      - data/states/semcor
      - data/states/glosses
      - data/states/all_words
      - data/neighbours/states.npy
    params:
      - hardware
      - capsule
      - matching
      - studies/params.yaml: [revision.studies, ablations]
    outs:
      - data/studies/ablations

  score_ablations:
    wdir: ..
    cmd: python -m studies.score_ablations
    deps:
      - data/raw/wsd_eval/ALL/ALL.gold.key.txt
      - data/split/dev.key
      - data/studies/ablations
      - studies/score_ablations.py
      - polysem/batching.py
      - polysem/disambiguation/candidates.py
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
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/projection.py
      - polysem/induction/sets.py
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
      - stages/_main.py
      - stages/_sense_head.py
      - stages/_train_head.py
      - stages/_wsd_files.py
      - studies/_bootstrap.py
      - studies/_params.py
    params:
      - studies/params.yaml: [ablations, bootstrap]
    metrics:
      - studies/metrics/ablations.json: {cache: false}

  analyse_dece2s:
    wdir: ..
    cmd: python -m studies.analyse_dece2s
    deps:
      - data/raw/wordnet
      - data/raw/wsd_eval/ALL/ALL.gold.key.txt
      - data/english
      - data/split
      - data/states/semcor
      - data/predictions/wsd/dece2s.ALL.key
      - models/wsd/dece2s
      - studies/analyse_dece2s.py
      - polysem/batching.py
      - polysem/disambiguation/candidates.py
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
      - polysem/heads/projection.py
      - polysem/heads/stored.py
      - polysem/induction/sets.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/window.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_sense_head.py
      - stages/_train_head.py
      - stages/_wsd_files.py
      - studies/_params.py
    params:
      - studies/params.yaml: [analysis]
    outs:
      - data/studies/analysis.json
    metrics:
      - studies/metrics/specificity.json: {cache: false}

  # Induction

  train_transformer:
    foreach: ${run.transformers}
    do:
      desc: Costly, so revision.studies stands in for its code
      wdir: ..
      cmd: python -m studies.train_transformer ${item}
      deps:
        - data/contexts.parquet
        - models/pieces.model
      params:
        - hardware
        - transformer
        - lm
        - studies/params.yaml: [revision.studies, "transformers.${item}"]
      outs:
        - models/studies/${item}
      metrics:
        - studies/metrics/transformers/${item}.json: {cache: false}

  cluster_transformer:
    foreach: ${run.transformers}
    do:
      wdir: ..
      cmd: python -m studies.cluster_transformer ${item}
      deps:
        - polysem/induction/parts
        - data/raw/russe/bts-rnc/train.csv
        - data/raw/russe/active-dict/train.csv
        - data/raw/russe/wiki-wiki/train.csv
        - data/russe
        - data/attention
        - models/word_vectors
        - models/word_statistics.parquet
        - models/context_statistics.parquet
        - models/studies/${item}
        - studies/cluster_transformer.py
        - polysem/batching.py
        - polysem/disambiguation/candidates.py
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
        - polysem/formats/corpus.py
        - polysem/formats/keys.py
        - polysem/formats/limits.py
        - polysem/formats/navec.py
        - polysem/formats/plain.py
        - polysem/formats/russe.py
        - polysem/formats/uses.py
        - polysem/formats/wordnet.py
        - polysem/formats/xml.py
        - polysem/heads/base.py
        - polysem/heads/capsules.py
        - polysem/heads/gloss.py
        - polysem/heads/inputs.py
        - polysem/heads/projection.py
        - polysem/induction/centerword.py
        - polysem/induction/clustering.py
        - polysem/induction/pieces.py
        - polysem/induction/scoring.py
        - polysem/induction/search.py
        - polysem/induction/sets.py
        - polysem/induction/source.py
        - polysem/induction/statistics.py
        - polysem/induction/thresholds.py
        - polysem/induction/transformer.py
        - polysem/induction/weights.py
        - polysem/induction/word_vectors.py
        - polysem/kept.py
        - polysem/locations.py
        - polysem/params.py
        - polysem/processes.py
        - polysem/progress.py
        - polysem/text/forms.py
        - polysem/text/russian.py
        - polysem/training/checkpoint.py
        - polysem/training/loop.py
        - polysem/training/tracking.py
        - polysem/use.py
        - polysem/weights.py
        - stages/_bags.py
        - stages/_cluster.py
        - stages/_gated.py
        - stages/_main.py
        - stages/_russe_files.py
        - stages/_sense_head.py
        - stages/_train_head.py
        - stages/_wsd_files.py
        - studies/_induce.py
        - studies/_params.py
      params:
        - cluster
        - weights
        - studies/params.yaml: ["transformers.${item}"]
      outs:
        - data/studies/wsi/${item}
        - studies/metrics/choices/${item}.json: {cache: false}

  encode_large:
    foreach: ${run.large}
    do:
      desc: Costly, so revision.encode stands in for its code
      wdir: ..
      cmd: python -m studies.encode_large
      deps:
        - data/russe
        - data/english/semcor.parquet
        - data/english/semcor.key
      params:
        - revision.encode
        - hardware
        - studies/params.yaml: [large_sets, large_encoder]
      outs:
        - data/studies/large_sets
        - data/studies/large_states

  train_large:
    foreach: ${run.large}
    do:
      wdir: ..
      cmd: python -m studies.train_large
      deps:
        - polysem/induction/parts
        - data/raw/wordnet
        - data/raw/russe/bts-rnc/train.csv
        - data/raw/russe/active-dict/train.csv
        - data/raw/russe/wiki-wiki/train.csv
        - data/russe
        - data/english
        - data/split
        - data/fast_states
        - data/neighbours/fast_states.npy
        - data/attention
        - data/studies/large_sets
        - data/studies/large_states
        - models/word_vectors
        - models/word_statistics.parquet
        - models/context_statistics.parquet
        - models/induction.json
        - studies/train_large.py
        - polysem/batching.py
        - polysem/disambiguation/candidates.py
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
        - polysem/formats/corpus.py
        - polysem/formats/keys.py
        - polysem/formats/limits.py
        - polysem/formats/navec.py
        - polysem/formats/plain.py
        - polysem/formats/russe.py
        - polysem/formats/uses.py
        - polysem/formats/wordnet.py
        - polysem/formats/xml.py
        - polysem/heads/base.py
        - polysem/heads/capsules.py
        - polysem/heads/gloss.py
        - polysem/heads/inputs.py
        - polysem/heads/projection.py
        - polysem/induction/clustering.py
        - polysem/induction/scoring.py
        - polysem/induction/search.py
        - polysem/induction/sets.py
        - polysem/induction/source.py
        - polysem/induction/statistics.py
        - polysem/induction/thresholds.py
        - polysem/induction/weights.py
        - polysem/induction/word_vectors.py
        - polysem/kept.py
        - polysem/locations.py
        - polysem/params.py
        - polysem/processes.py
        - polysem/progress.py
        - polysem/text/forms.py
        - polysem/text/russian.py
        - polysem/training/checkpoint.py
        - polysem/training/loop.py
        - polysem/training/tracking.py
        - polysem/use.py
        - polysem/weights.py
        - stages/_bags.py
        - stages/_cluster.py
        - stages/_gated.py
        - stages/_main.py
        - stages/_russe_files.py
        - stages/_sense_head.py
        - stages/_train_head.py
        - stages/_wsd_files.py
        - studies/_induce.py
        - studies/_params.py
      params:
        - hardware
        - thresholds
        - cluster
        - weights
        - studies/params.yaml: [large_sets, large_head, head_methods]
      outs:
        - models/large/senses
        - models/large/senses.json
        - models/large/induction.json
        - data/studies/large_vectors
        - data/studies/wsi/large
        - studies/metrics/choices/large.json: {cache: false}
        - studies/metrics/curves/large_head.json: {cache: false}
      metrics:
        - studies/metrics/training/large_head.json: {cache: false}

  train_capsule_head:
    wdir: ..
    cmd: python -m studies.train_capsule_head
    deps:
      - polysem/induction/parts
      - data/raw/wordnet
      - data/raw/russe/bts-rnc/train.csv
      - data/raw/russe/active-dict/train.csv
      - data/raw/russe/wiki-wiki/train.csv
      - data/russe
      - data/english
      - data/split
      - data/fast_states
      - data/neighbours/fast_states.npy
      - data/attention
      - data/sense_sets
      - data/sense_states
      - data/sense_vectors
      - models/word_vectors
      - models/word_statistics.parquet
      - models/context_statistics.parquet
      - studies/train_capsule_head.py
      - polysem/batching.py
      - polysem/disambiguation/candidates.py
      - polysem/disambiguation/neighbours.py
      - polysem/disambiguation/pairs.py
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
      - polysem/formats/corpus.py
      - polysem/formats/keys.py
      - polysem/formats/limits.py
      - polysem/formats/navec.py
      - polysem/formats/plain.py
      - polysem/formats/russe.py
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
      - polysem/induction/clustering.py
      - polysem/induction/scoring.py
      - polysem/induction/search.py
      - polysem/induction/sets.py
      - polysem/induction/source.py
      - polysem/induction/statistics.py
      - polysem/induction/thresholds.py
      - polysem/induction/weights.py
      - polysem/induction/word_vectors.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/english.py
      - polysem/text/forms.py
      - polysem/text/lemmas.py
      - polysem/text/russian.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_bags.py
      - stages/_cluster.py
      - stages/_gated.py
      - stages/_main.py
      - stages/_russe_files.py
      - stages/_sense_head.py
      - stages/_train_head.py
      - stages/_wsd_files.py
      - studies/_heads.py
      - studies/_induce.py
      - studies/_params.py
    params:
      - hardware
      - sense_head
      - cluster
      - weights
      - studies/params.yaml: [sense_capsule, head_methods]
    outs:
      - data/studies/capsule_vectors
      - data/studies/wsi/capsule
      - studies/metrics/choices/capsule.json: {cache: false}
      - studies/metrics/curves/capsule_head.json: {cache: false}
    metrics:
      - studies/metrics/training/capsule_head.json: {cache: false}

  score_induction:
    wdir: ..
    cmd: python -m studies.score_induction
    deps:
      - data/raw/russe
      - data/predictions/wsi
      - data/studies/wsi
      - studies/score_induction.py
      - polysem/batching.py
      - polysem/disambiguation/candidates.py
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
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/projection.py
      - polysem/induction/scoring.py
      - polysem/induction/sets.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_sense_head.py
      - stages/_train_head.py
      - stages/_wsd_files.py
      - studies/_bootstrap.py
      - studies/_params.py
    params:
      - studies/params.yaml: [claims, bootstrap]
    outs:
      - data/studies/word_scores.parquet
    metrics:
      - studies/metrics/wsi.json: {cache: false}
      - studies/metrics/claims.json: {cache: false}

  # Both

  report:
    desc: Write one page, and log it to MLflow with the studies' params and metrics
    wdir: ..
    cmd: python -m studies.report
    deps:
      - studies/metrics
      - metrics/wsi.json
      - metrics/lm.json
      - data/contexts.parquet
      - data/attention
      - data/vectors
      - data/cluster_grid.json
      - data/studies/analysis.json
      - data/studies/word_scores.parquet
      - polysem/report/templates/studies.html
      - polysem/report/templates/base.html
      - polysem/report/templates/page.css
      - studies/report.py
      - polysem/batching.py
      - polysem/disambiguation/candidates.py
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
      - polysem/formats/russe.py
      - polysem/formats/uses.py
      - polysem/formats/wordnet.py
      - polysem/heads/base.py
      - polysem/heads/capsules.py
      - polysem/heads/gloss.py
      - polysem/heads/inputs.py
      - polysem/heads/projection.py
      - polysem/induction/pieces.py
      - polysem/induction/sets.py
      - polysem/induction/source.py
      - polysem/induction/statistics.py
      - polysem/induction/transformer.py
      - polysem/induction/weights.py
      - polysem/kept.py
      - polysem/locations.py
      - polysem/params.py
      - polysem/processes.py
      - polysem/progress.py
      - polysem/report/html.py
      - polysem/report/results.py
      - polysem/report/tables.py
      - polysem/text/forms.py
      - polysem/text/russian.py
      - polysem/training/checkpoint.py
      - polysem/training/loop.py
      - polysem/training/tracking.py
      - polysem/use.py
      - polysem/weights.py
      - stages/_main.py
      - stages/_sense_head.py
      - stages/_train_head.py
      - stages/_wsd_files.py
      - studies/_figures.py
      - studies/_params.py
    params:
      - transformer
      - studies/params.yaml:
    outs:
      - data/studies/report.html
