# The model that ships: `dvc repro shipped/dvc.yaml`. docs/params.md explains every key.

# A new encoder is an entry here, and a size that names it. `head` has its changes to `student`.
encoders:
  bert:
    encoder:
      name: google-bert/bert-base-uncased
      revision: null  # a commit; null takes the known one
      max_tokens: 256
      token_layers: [-4, -3, -2, -1]
      target_layers: [-5, -4, -3, -2, -1]
      precision: int8
  xlmr:
    encoder:
      name: FacebookAI/xlm-roberta-base
      revision: null
      max_tokens: 128
      token_layers: []
      target_layers: [7, 8, 9, 10, 11]
      precision: int8
    multilingual: {semcor_sentences: 10240, parallel_lines: 250}
    head:
      layers: [9, 10, 11]
      context: true
      sets: [examples]
      aligned_batch: 256
      hidden: 768
      dropout: 0.15
      prior: 0.5
      epochs: 4
      batch_size: 256
      learning_rate: 0.0015
  minilm:
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
      revision: null
      max_tokens: 256
      token_layers: []
      target_layers: [-4, -3, -2, -1]
      precision: int8
    head: {context: true}
  multilingual_minilm:
    encoder:
      name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      revision: null
      max_tokens: 128
      token_layers: []
      target_layers: [6, 8, 10]
      precision: int8
    multilingual: {semcor_sentences: 10240, parallel_lines: 250}
    head: {context: true}

sizes:
  default: {english: bert, other: xlmr, system: shipped}
  fast: {english: minilm, other: multilingual_minilm, own_topics: true, system: fast}

definition_encoder:
  name: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
  revision: null
  max_tokens: 48
  token_layers: []
  target_layers: [-1]
  precision: int8

sets:
  side: 14
  noun_weight: 2
  overhead: 20

suite:
  masc_sentences: 1500
  wiktionary_entries: {train: 700, dev: 400, test: 500}
  most_senses: 20
  mucow_uses: {train: 6, dev: 12, test: 20}
  coarsewsd_uses: {dev: 30, test: 20}
  elexis_languages: [es, it, nl, sl]
  elexis_dev_share: 0.5

# Training

space:  # the definitions' side, and the teacher's head
  teacher: bert
  layers: null
  context: false
  sets: [examples, glossed, masc]
  neighbours: true
  plain: 0.2
  related: 0.3
  spread: 0.4
  centroids: 0.7
  centroid_doubt: 3
  hidden: 768
  width: 256
  scale: 14
  dropout: 0.15
  prior: 0.5
  epochs: 8
  per_lemma: 150
  balance: 0.25
  batch_loss: 0.5
  run: 8
  sample: 4096
  patience: 3
  batch_size: 512
  parts: 1
  learning_rate: 0.003
  warmup: 0.05
  weight_decay: 0.05
  betas: [0.9, 0.98]
  clip: 1
  seed: 0

student:  # every other head
  layers: null
  context: false
  sets: [examples, glossed, masc]
  taught: 2
  aligned: 1
  aligned_batch: 128
  hidden: 1024
  width: 256
  scale: 14
  dropout: 0.1
  prior: 0.7
  epochs: 5
  per_lemma: 100
  balance: 0.25
  batch_loss: 0.5
  run: 8
  sample: 4096
  patience: 3
  batch_size: 512
  parts: 1
  learning_rate: 0.003
  warmup: 0.05
  weight_decay: 0.05
  betas: [0.9, 0.98]
  clip: 1
  seed: 0

topics:
  encoder: minilm
  width: 192
  spread: 1.3
  rounds: 2
  ridge: 0.01

treebanks:
  held_out: [cs, es, tr]  # to measure the taggers on languages that they have not seen

tagger:
  hidden: 384
  pointer: 32
  dropout: 0.2
  label_smoothing: 0.01
  epochs: 6
  patience: 3
  batch_size: 24  # sentences
  learning_rate: 0.002
  warmup: 0.05
  weight_decay: 0.05
  betas: [0.9, 0.98]
  clip: 1
  seed: 0

# Calibration

coarse:
  topic: 0.5
  stored: 0.54
  text: 0.7
  things: [noun.artifact, noun.animal, noun.food, noun.plant]
  structure: 0.25

scorer:
  missing: 0.04
  balance: 0.5
  penalty: 0.001
  examples: [1, 2, 5, 20]
  draws: 2
  seen: 10
  wrongly_rejected: 0.05
  lost: 0.03
  candidates:
    fitted: {}
    weak_priors: &weak
      wordnet: &wordnet {log_rank: -0.3}
      linked: &flat {log_rank: 0}
      translated: *flat
      defined: *flat
      # The nearest centroid. A fit would learn from the trials that a sense with one example is rare.
      shown: {<<: *flat, centre_sense: 9, spread_sense: -4.5, centre_topic: 3, spread_topic: -1.5,
              centre_word: 3, spread_word: -1.5, few: 3, share: 1.3, log_size: -1}
      both: *flat
    wordnet_topics: &topics
      <<: *weak
      wordnet: &topical {<<: *wordnet, definition_topic: 4, definition_word: -2, close_topic: 4}
    word_topics: &words
      <<: *topics
      other_defined: {definition_topic: 2, definition_word: 4, close_topic: 1,
                      usual_sense: 0, usual_topic: 0, usual_word: 0}
    no_prior: {<<: *words, wordnet: {<<: *topical, log_rank: 0}}

words:
  least: 0.15
  sure: 0.7
  name: 0.8
  function_word: 0.6
  listed: 0.02
  rival: 0.1

raw_text:  # the same for English WordNet
  function_word: 0.95
  closed_class: 0.5
  name: 0.8
  noun_compound: 0.5
  other_phrase: 0.5

compare:
  uses: 100
  pairs: 100
  far: true
  sharpness: 1.75
  apart: 30
  parallel_pairs: 3
  widest_gap: 0.04

splitter:
  fine: 0.75
  coarse: 0.21
  further: 0.15
  sure: 0.06
  draws: 5
  smallest_subset: 6
  few: 10
  many: 100
  wrongly_rejected: 0.05
  neighbours: 3

classifier:
  topic: 0.5
  states: 1
  letter_case: 0.1
  ridge: 0.3
  examples_ridge: 2
  examples_doubt: 3
  vote: 0.3
  votes: 6
  heed: 2
  strength: 8
  keeps: 0.9
  least_gap: 0.04
  gap_uses: 8
  shadow: 0.1
  entry: {doubt: 0.02, intercept: 0.17}
  clusters: {doubt: 0.3, intercept: 0.05}

attestation:
  clear: 0.76
  faint: 0.35
  allowance: 0.25
  leeway: 1
  shortfall: 2
  naming: 0.5

views:
  form_share: 0.5
  form_doubt: 3

# Induction's methods beyond the paper's. Each lists the values to try on train: powers of the word
# weights, and shares of the views. `adaptive` leaves the paper's way of clustering.
cluster:
  counts: [2, 3, 4, 5, 6]
  ratios: [0.6, 0.8]
  per_sense: [5, 7]
  methods:
    tfidf_chi2_attention:
      tfidf: [0.5, 1, 1.5, 2]
      chi2: [0.25, 0.5]
      attention: [0.125, 0.25, 0.5]
    state: {state: [1], adaptive: true}
    head: {head: [1], adaptive: true}
    formless: {formless: [1], adaptive: true}
    formless_topic: {formless: [0.6], topic: [0.4], adaptive: true}
    head_words: {tfidf: [1.5], chi2: [0.5], head: [0.4, 0.55, 0.7], adaptive: true}
    formless_words: {tfidf: [1.5], chi2: [0.5], formless: [0.4, 0.55, 0.7], adaptive: true}
    head_combined:
      tfidf: [1.5]
      chi2: [0.5]
      attention: [0.25]
      decoder: [0.05]
      formless: [0.4, 0.55, 0.7]
      adaptive: true

english_induction:
  words: 100
  min_uses: 10
  max_uses: 100
  min_second_sense: 2
  side: 25
  counts: [2, 3, 4, 5, 6]
  ratios: [0.4, 0.6, 0.8]

scoreboard:
  many: 100
  few: 10
  fewest: 6
  examples: 3
  draws: 3

learning_curve:
  examples: [0, 1, 3, 5, 10, 30]
  draws: 5
