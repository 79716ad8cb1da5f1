# The studies: `dvc repro studies/dvc.yaml`. docs/studies.md explains every key.

# Raise it to train the studies' networks again after a change of code.
revision:
  studies: 1

# Disambiguation

ablations:
  every: 12  # train on every twelfth document of SemCor
  matching: {epochs: 2, batch_size: 128}  # overrides of ../params.yaml
  reference: dece2s
  variants:
    dece2s: {seeds: [0, 1, 2]}
    same_size: {parts: same_size, seeds: [0, 1, 2]}
    bert_wordmatch: {parts: none}
    random_e2s: {parts: random}
    wordnet_e2s: {parts: wordnet}
    no_global: {capsule: {global_attention: false}}
    no_local: {capsule: {local_attention: false}}
    capsules_3: {capsule: {count: 3}}
    capsules_15: {capsule: {count: 15}}
    layers_1: {capsule: {layers: 1}}
    layers_3: {capsule: {layers: 3}}
    iterations_1: {capsule: {iterations: 1}}
    iterations_5: {capsule: {iterations: 5}}

full_ablations:
  every: 1
  matching: {}
  reference: dece2s
  variants:
    dece2s: {seeds: [0, 1, 2]}
    bert_wordmatch: {parts: none, seeds: [0, 1, 2]}
    same_size: {parts: same_size, seeds: [0, 1, 2]}
    random_e2s: {parts: random, seeds: [0, 1, 2]}

# The paper's own setting, with a fine-tuned encoder. Sections are changes to ../params.yaml.
tuned_wic:
  encoder: {}
  capsule: &paper {count: 10, layers: 3, iterations: 3}
  joint: {epochs: 2, learning_rate: 0.00003, head_learning_rate: null}

tuned_wsd:
  train_uses: 1500
  dev_uses: 150
  test_set: semeval2007
  encoder: {max_tokens: 96}
  capsule: *paper
  joint: {epochs: 1, wrong_glosses: 2, learning_rate: 0.00003}
  matching: {epochs: 10, batch_size: 32}  # for the frozen model

analysis:
  words: [bank, plant, run]
  senses: 30
  uses: 10

# The sense space

levers:  # each row has the changes of the main pipeline's params that leave later levers out
  space:
    plain: {<<: &short {epochs: 2, per_lemma: 100, learning_rate: 0.002, centroids: 0},
            sets: [], neighbours: false}
    neighbours: {<<: *short, sets: []}
    examples: {<<: *short, sets: [examples]}
    tagged_glosses: *short
    longer: {centroids: 0}
    centroids: {}
  sense_head:
    plain: {epochs: 2, context: false, taught: 0, aligned: 0}
    taught_and_aligned: {epochs: 2, context: false, aligned: 2}
    context: {epochs: 2, aligned: 2}
    longer: {}

dictionaries:
  languages: [es, it, nl, sl]  # of ELEXIS-WSD

answers:  # that a made-up user gives in the workbench
  counts: [5, 10, 20]
  draws: 3  # of the random order

# Induction

# Together these take several hours. An empty list leaves them out.
run:
  # The page shows the first one's attention.
  transformers: [deep, small, small_40k, small_40k_seed1, small_40k_seed2, small_10k]
  large: [large]
  sizes: {default: models, fast: models/fast, large: models/large}  # for MCL-WiC
  dictionaries: {default: models, large: models/large}
  changes: {default: models, large: models/large}
  sets: [elexis, axolotl, rushifteval, dwug_en]

more_contexts:
  per_word: 5000

# Each overrides `transformer` and `lm`, and trains on so many contexts (null: all).
transformers:
  deep:
    transformer: {layers: 2, heads: 4}
    lm: &steady
      max_steps: 6600
      check_every: 600
      batch_size: 128
      learning_rate: 0.0004
      embedding_learning_rate: 0.005
      zero_start: true
      per_word: 1000
    contexts: null
    methods: [attention, tfidf_attention, decoder, combined]
  small:
    transformer: {layers: 1, heads: 1}
    lm: {<<: *steady, max_steps: 10800}
    contexts: null
    methods: [attention, tfidf_attention, decoder, combined]
  small_40k: &small_40k
    transformer: {layers: 1, heads: 1}
    lm: &short_run {<<: *steady, max_steps: 1200, check_every: 150}
    contexts: 40000
    methods: [attention, tfidf_attention]
  small_40k_seed1: {<<: *small_40k, lm: {<<: *short_run, seed: 1}}
  small_40k_seed2: {<<: *small_40k, lm: {<<: *short_run, seed: 2}}
  small_10k:
    transformer: {layers: 1, heads: 1}
    lm: {<<: *steady, max_steps: 450, check_every: 75}
    contexts: 10000
    methods: [attention, tfidf_attention]

large_sets:
  semcor_sentences: 8192
  side: 14
  parallel_lines: 125

large_encoder:
  name: FacebookAI/xlm-roberta-large
  max_tokens: 128
  token_layers: []
  target_layers: [16, 18, 20]
  precision: int8

large_head:
  layers: [16, 18, 20]
  context: true
  sets: [examples]
  taught: 1
  aligned: 1
  aligned_batch: 256
  hidden: 768
  width: 256
  scale: 14
  dropout: 0.15
  prior: 0.5
  epochs: 4
  per_lemma: 100
  batch_loss: 0.5
  sample: 4096
  patience: 3
  batch_size: 256
  learning_rate: 0.0015
  warmup: 0.05
  weight_decay: 0.05
  seed: 0
  neighbours: null  # retired: space.neighbours in ../params.yaml

# DecE2S's sense vector in a gloss head, which otherwise follows `sense_head`
sense_capsule:
  count: 10
  width: 50
  layers: 2
  iterations: 3
  window: 8

head_methods:
  large: [state, head, formless, formless_topic, head_words, formless_words, head_combined]
  capsule: [head, formless_words]

# Each claim says that the first of two methods scores higher. `default` is the main pipeline.
claims:
  pairs:
    attention_adds_to_tfidf: [deep/tfidf_attention, default/tfidf]
    tfidf_adds_to_attention: [deep/tfidf_attention, deep/attention]
    attention_beats_chi2: [deep/tfidf_attention, default/tfidf_chi2]
    decoder_is_weak_alone: [deep/tfidf_attention, deep/decoder]
    decoder_helps_combined: [deep/combined, deep/tfidf_attention]
    larger_wins: [deep/tfidf_attention, small/tfidf_attention]
    larger_wins_combined: [deep/combined, small/combined]
    small_attention_adds_to_tfidf: [small/tfidf_attention, default/tfidf]
    longer_training_helps: [deep/combined, default/combined]
    head_beats_paper: [default/formless_words, deep/combined]
    capsules_help_head: [capsule/formless_words, no_capsule/formless_words]
    large_beats_base: [large/best, default/best]

bootstrap:
  resamples: 10000
  seed: 0
