# The two papers, sized for two CPU cores. docs/params.md explains every key.

download:
  manifest: polysem/download/sources.tsv
  sources: [russe, navec, semcor, wordnet, wsd_eval, wic]
  corpus: classics  # the paper's is librusec (40 GB)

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

# Your own test sets, scored beside the others: docs/own-data.md
own:
  wsi: {}  # NAME: FILE, in RUSSE's format
  wsd: {}  # NAME: {data: XML, gold: KEYS}, in the WSD framework's

# Induction (Struyanskiy and Arefyev 2018)

corpus:
  path: data/raw/corpus
  fraction: 1.0

contexts:  # in which CENTERWORD replaces the target
  min_side: 2
  max_side: 18
  per_word: 1000
  dev_size: 5000
  core: 4
  quote: 6
  shortest_quote: 3
  seed: 0

tokenizer:  # SentencePiece
  vocabulary: 16000
  contexts: 1000000

transformer:  # the paper's small one has 1 layer and 1 head
  layers: 2
  heads: 4
  width: 256
  feed_forward: 1024
  dropout: 0.1
  positions: centered  # or absolute, as in the paper

lm:  # training it to guess the hidden word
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

statistics:  # for idf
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

ward:
  most_merged: 5000
  refinements: 5
  smallest_mean_size: 3

# A context's vector is the sum over its words w of tfidf(w)^a * attention(w)^b * embedding(w).
# Each method lists the powers to try on train, and the share of the decoder's vector.
cluster:
  counts: [2, 3, 4, 5, 6]
  methods:
    tfidf:
      tfidf: [0.5, 1, 1.5, 2, 2.5, 3]
    tfidf_chi2:  # the paper's baseline
      tfidf: [0, 0.5, 1, 1.5, 2, 2.5]
      chi2: [0.125, 0.25, 0.5, 0.75, 1]
    attention:
      attention: [0.125, 0.25, 0.5, 0.75, 1, 1.5]
    tfidf_attention:
      tfidf: [0.5, 1, 1.5, 2, 2.5, 3]
      attention: [0.125, 0.25, 0.5, 0.75, 1]
    decoder:
      decoder: [1]
    combined:  # the paper's best
      tfidf: [0.5, 1, 1.5, 2, 2.5]
      attention: [0.125, 0.25, 0.5]
      decoder: [0.1, 0.2, 0.4]

# Disambiguation (DecE2S, Liu et al. 2020)

english:  # null reads everything
  semcor_sentences: null
  test_sentences: null
  wic_pairs: null

split:  # of SemCor
  dev_share: 0.05
  seed: 0

encoder:  # frozen
  name: google-bert/bert-base-uncased
  revision: null  # a commit; null takes the known one
  max_tokens: 256
  token_layers: [-4, -3, -2, -1]
  target_layers: [-5, -4, -3, -2, -1]
  precision: int8  # or fp32

capsule:
  count: 10  # p
  width: 50
  layers: 2  # the paper has 3
  iterations: 3  # of dynamic routing
  window: 8  # of local attention
  global_attention: true
  local_attention: true
  first_gain: 2.5

matching:  # word matching, for dece2s and bert_wordmatch
  hidden: 512
  width: 256
  scale: 10
  dropout: 0.1
  epochs: 4
  per_lemma: 150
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

wic:
  penalties: [1000, 100, 10, 1]
  cosine_scale: 10
