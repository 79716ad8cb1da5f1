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

neighbours:  # of a synset, which stand for a sense in wordnet_e2s
  synsets: 24
  lemmas: 3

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

casing:
  train: 4000
  dev: 1200
  encoders:
    bert_uncased: {}
    bert_cased: {name: google-bert/bert-base-cased}
    roberta: {name: FacebookAI/roberta-base}

levers:  # each row has the changes of ../shipped/params.yaml that leave later levers out
  space:
    plain: {<<: &short {<<: &older {sets: [examples, glossed], balance: 0, related: 0, spread: 0},
                        epochs: 2, per_lemma: 100, learning_rate: 0.002, centroids: 0},
            sets: [], neighbours: false}
    neighbours: {<<: *short, sets: []}
    examples: {<<: *short, sets: [examples]}
    tagged_glosses: *short
    longer: {<<: *older, centroids: 0}
    centroids: *older
    masc: {balance: 0, related: 0, spread: 0}
    balanced: {related: 0, spread: 0}
    related: {spread: 0}
    spread: {}
  student:
    plain: {epochs: 2, context: false, taught: 0, aligned: 0}
    taught_and_aligned: {epochs: 2, context: false, aligned: 2}
    context: {epochs: 2, aligned: 2}
    longer: {}

# Induction

# Together these take several hours. An empty list leaves them out.
run:
  # The page shows the first one's attention.
  transformers: [deep, small, small_40k, small_40k_seed1, small_40k_seed2, small_10k]
  large: [large]
  # The sizes to score, with the encoders whose heads they need, on `every` n-th pair or word
  sizes:  # on MCL-WiC
    default: {english: bert, other: xlmr, every: 1}
    fast: {english: minilm, other: multilingual_minilm, every: 1}
    large: {english: bert, other: xlmr_large, every: 5}
  dictionaries: {default: {english: bert, other: xlmr}, large: {english: bert, other: xlmr_large}}
  changes:
    default: {english: bert, other: xlmr, every: 1}
    large: {english: bert, other: xlmr_large, every: 5}
  sets: [axolotl, rushifteval, dwug_en]

more_contexts:
  per_word: 5000

# Each overrides `transformer` and `lm`, and trains on so many contexts (null: all).
transformers:
  deep:
    transformer: {layers: 2, heads: 4}
    lm: {max_steps: 6600, check_every: 600, per_word: 1000}
    contexts: null
    methods: [attention, tfidf_attention, decoder, combined]
  small:
    transformer: {layers: 1, heads: 1}
    lm: {max_steps: 10800, check_every: 600, per_word: 1000}
    contexts: null
    methods: [attention, tfidf_attention, decoder, combined]
  small_40k: &small_40k
    transformer: {layers: 1, heads: 1}
    lm: &short_run {max_steps: 1200, check_every: 150, per_word: 1000}
    contexts: 40000
    methods: [attention, tfidf_attention]
  small_40k_seed1: {<<: *small_40k, lm: {<<: *short_run, seed: 1}}
  small_40k_seed2: {<<: *small_40k, lm: {<<: *short_run, seed: 2}}
  small_10k:
    transformer: {layers: 1, heads: 1}
    lm: {max_steps: 450, check_every: 75, per_word: 1000}
    contexts: 10000
    methods: [attention, tfidf_attention]

# `--model large`, with entries as in ../shipped/params.yaml
encoders:
  xlmr_large:
    encoder:
      name: FacebookAI/xlm-roberta-large
      max_tokens: 128
      token_layers: []
      target_layers: [16, 18, 20]
      precision: int8
    multilingual: {semcor_sentences: 8192, parallel_lines: 125}
    head:
      context: true
      sets: [examples]
      taught: 1
      aligned_batch: 256
      hidden: 768
      dropout: 0.15
      prior: 0.5
      epochs: 4
      batch_size: 256
      learning_rate: 0.0015

sizes:
  large: {english: bert, other: xlmr_large, both_for_english: true, system: large}

# Each claim says that the first of two methods scores higher. `papers` is the root pipeline.
claims:
  pairs:
    attention_adds_to_tfidf: [deep/tfidf_attention, papers/tfidf]
    tfidf_adds_to_attention: [deep/tfidf_attention, deep/attention]
    attention_beats_chi2: [deep/tfidf_attention, papers/tfidf_chi2]
    decoder_is_weak_alone: [deep/tfidf_attention, deep/decoder]
    decoder_helps_combined: [deep/combined, deep/tfidf_attention]
    larger_wins: [deep/tfidf_attention, small/tfidf_attention]
    larger_wins_combined: [deep/combined, small/combined]
    small_attention_adds_to_tfidf: [small/tfidf_attention, papers/tfidf]
    longer_training_helps: [deep/combined, papers/combined]
    head_beats_paper: [shipped/formless_words, deep/combined]
    large_beats_base: [large/best, shipped/best]

bootstrap:
  resamples: 10000
  seed: 0
