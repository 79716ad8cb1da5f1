# The real experiment, sized for two CPU cores. docs/params.md explains every key.

download:
  manifest: polysem/download/sources.tsv
  sources: [russe, navec, semcor, wordnet, wsd_eval, wic, mcl_wic, wngt, ntrex]
  corpus: classics  # or librusec (40 GB)

hardware:
  device: auto  # cpu, cuda
  matmul: auto  # fast, plain
  processes: 1  # on each machine, for encoding and training
  machines: 1
  rendezvous: null  # HOST:PORT

# Raise one when a change of code alters that stage's output.
revision:
  encode: 1
  train_lm: 2

# Induction

corpus:
  path: data/raw/corpus
  fraction: 1.0

contexts:
  min_side: 2
  max_side: 18
  per_word: 1000
  dev_size: 5000
  core: 4
  quote: 6
  shortest_quote: 3
  seed: 0

tokenizer:
  vocabulary: 16000
  contexts: 1000000

transformer:
  layers: 2
  heads: 4
  width: 256
  feed_forward: 1024
  dropout: 0.1
  positions: centered  # or absolute, as in the paper

lm:
  max_steps: 1800
  check_every: 300
  patience: 3
  batch_size: 128
  parts: 1
  learning_rate: 0.0004
  warmup: 0.05
  weight_decay: 0.01
  betas: [0.9, 0.98]
  clip: 1
  label_smoothing: 0.1
  embedding_learning_rate: 0.005
  zero_start: true
  per_word: null
  seed: 0

statistics:
  document_words: 25
  min_documents: 2

word_vectors:
  format: navec  # word2vec_binary, word2vec_text, corpus
  path: data/raw/navec
  limit: null
  train: {fraction: 1.0, width: 200, window: 10, min_count: 5, epochs: 5, seed: 0}

weights:
  max_idf: 9
  count_repeats: false
  side: 250
  form_share: 0.5
  form_doubt: 3
  gate: {tfidf: 1.5, chi2: 0.5, head: 0.55}

sense_sets:
  semcor_sentences: 10240  # null reads all
  side: 14
  noun_weight: 2
  overhead: 20
  parallel_lines: 250  # of each translation; null reads all

definition_encoder:
  name: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
  revision: null
  max_tokens: 48
  token_layers: []
  target_layers: [-1]
  precision: int8

sense_encoder:
  name: FacebookAI/xlm-roberta-base
  revision: null
  max_tokens: 128
  token_layers: [8, 9, 10, 11]
  target_layers: [7, 8, 9, 10, 11]
  precision: int8

languages:  # the encoders that serve a language; the vectors of several are averaged
  default: {en: [encoder], other: [sense_encoder]}
  fast: {en: [fast_encoder], other: [fast_sense_encoder]}
  large: {en: [encoder, large_encoder], other: [large_encoder]}

space:  # the definitions' side, and the head on `encoder`
  layers: null
  context: false
  sets: [examples, glossed]
  neighbours: true
  plain: 0.2
  centroids: 0.7
  centroid_doubt: 3
  hidden: 768
  width: 256
  scale: 14
  dropout: 0.15
  prior: 0.5
  epochs: 8
  per_lemma: 150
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

sense_head:
  layers: [9, 10, 11]
  context: true
  sets: [examples]
  taught: 2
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
  run: 8
  sample: 4096
  patience: 3
  batch_size: 256
  parts: 1
  learning_rate: 0.0015
  warmup: 0.05
  weight_decay: 0.05
  betas: [0.9, 0.98]
  clip: 1
  seed: 0
  russian_sample: null  # retired: sense_head.sample
  neighbours: null  # retired: space.neighbours

dictionary:
  topic: {default: 0.5, fast: 0, large: 0.5}
  missing: 0.15
  examples: [1, 2, 5, 20]
  draws: 3
  seen: 10
  penalty: 0.00001

thresholds:
  wrongly_merged: 0.12
  sure: 0.6
  draws: 4
  many: 40
  allowances: [0, 5, 10]
  smallest_subset: 6
  wrongly_rejected: 0.05
  examples: 5
  neighbours: 3
  tree_contexts: 1000
  pairs: null  # retired: compare.pairs

ward:
  most_merged: 5000
  refinements: 5
  smallest_mean_size: 3

cluster:
  counts: [2, 3, 4, 5, 6]
  ratios: [0.6, 0.8]
  per_sense: [5, 7]
  # Each method lists the values to try on train: powers of the word weights, and shares of the
  # vectors in polysem/induction/parts. `adaptive` leaves the paper's way of clustering.
  methods:
    tfidf:
      tfidf: [0.5, 1, 1.5, 2, 2.5, 3]
    tfidf_chi2:
      tfidf: [0, 0.5, 1, 1.5, 2, 2.5]
      chi2: [0.125, 0.25, 0.5, 0.75, 1]
    attention:
      attention: [0.125, 0.25, 0.5, 0.75, 1, 1.5]
    tfidf_attention:
      tfidf: [0.5, 1, 1.5, 2, 2.5, 3]
      attention: [0.125, 0.25, 0.5, 0.75, 1]
    tfidf_chi2_attention:
      tfidf: [0.5, 1, 1.5, 2]
      chi2: [0.25, 0.5]
      attention: [0.125, 0.25, 0.5]
    decoder:
      decoder: [1]
    combined:
      tfidf: [0.5, 1, 1.5, 2, 2.5]
      attention: [0.125, 0.25, 0.5]
      decoder: [0.1, 0.2, 0.4]
    state: {state: [1], adaptive: true}
    head: {head: [1], adaptive: true}
    formless: {formless: [1], adaptive: true}
    formless_topic: {formless: [0.625], topic: [0.375], adaptive: true}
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

# Disambiguation

english:  # null reads everything
  semcor_sentences: null
  test_sentences: null
  wic_pairs: null

split:
  dev_share: 0.05
  seed: 0

encoder:
  name: google-bert/bert-base-uncased
  revision: null  # a commit; null takes the known one
  max_tokens: 256
  token_layers: [-4, -3, -2, -1]
  target_layers: [-5, -4, -3, -2, -1]
  precision: int8  # or fp32

capsule:
  count: 10
  width: 50
  layers: 2
  iterations: 3
  window: 8
  global_attention: true
  local_attention: true
  first_gain: 2.5

matching:  # dece2s and bert_wordmatch
  hidden: 512
  width: 256
  scale: 10
  dropout: 0.1
  epochs: 4
  per_lemma: 150
  batch_loss: 0
  run: 8
  sample: 1024
  patience: 3
  batch_size: 256
  parts: 1
  learning_rate: 0.0015
  warmup: 0.05
  weight_decay: 0.05
  betas: [0.9, 0.98]
  clip: 1
  seed: 0

gloss_head:  # gloss_head and gloss_examples
  hidden: 768
  width: 256
  scale: 12
  dropout: 0.15
  prior: 0.5
  neighbours: true
  epochs: 5
  per_lemma: 100
  batch_loss: 0.5
  run: 8
  sample: 1024
  patience: 3
  batch_size: 256
  parts: 1
  learning_rate: 0.0012
  warmup: 0.05
  weight_decay: 0.05
  betas: [0.9, 0.98]
  clip: 1
  seed: 0

neighbours:
  synsets: 24
  lemmas: 3

choice:
  rare_weight: 0.1
  priors: [0.25, 0.5, 0.75, 1]  # 0 ties with 0.25 in merit, at a lower F1

joint:  # DecE2S with a fine-tuned encoder: the paper preset switches it on
  systems: []
  epochs: 10
  sample: 128
  patience: 3
  batch_size: 32
  parts: 1
  learning_rate: 0.00002
  head_learning_rate: 0.0002
  wrong_glosses: null
  checks: 1
  warmup: 0.1
  weight_decay: 0.01
  betas: [0.9, 0.98]
  clip: 1
  seed: 0

fast_encoder:
  name: sentence-transformers/all-MiniLM-L6-v2
  revision: null
  max_tokens: 256
  token_layers: [-4, -3, -2, -1]
  target_layers: [-4, -3, -2, -1]
  precision: fp32  # int8 is no faster at this width

fast_sense_encoder:
  name: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  revision: null
  max_tokens: 128
  token_layers: []
  target_layers: [6, 8, 10]
  precision: int8

fast_head:  # on fast_encoder and on fast_sense_encoder
  context: false
  sets: [examples, glossed]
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
  neighbours: null  # retired: space.neighbours

tagger:
  hidden: 384
  epochs: 4
  patience: 3
  batch_size: 512
  learning_rate: 0.002
  warmup: 0.05
  weight_decay: 0.05
  betas: [0.9, 0.98]
  clip: 1
  seed: 0

raw_text:
  missing_sense: 0.03
  function_word: 0.95
  closed_class: 0.5
  name: 0.8
  noun_compound: 0.5
  other_phrase: 0.5

compare:
  uses: 100
  pairs: 100
  far: true
  apart: 30
  parallel_pairs: 3
  widest_gap: 0.04

wic:
  penalties: [1000, 100, 10, 1]
  cosine_scale: 10
  agreement_floor: 0.0001
  agreement_scales: [10, 10, 10, 10, 3, 2, 3]
