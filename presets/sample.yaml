# The built-in sample: every stage in a few minutes, and scores that mean nothing.
download:
  manifest: data/sample/sources.tsv
  sources: [russe, semcor, wordnet, wsd_eval, wic]
contexts: {dev_size: 8}
tokenizer: {vocabulary: 300}
transformer: {width: 32, feed_forward: 64}
lm: {max_steps: 60, check_every: 20, batch_size: 10, learning_rate: 0.01}
statistics: {min_documents: 1, document_words: 8}
word_vectors:
  format: corpus
  path: data/raw/corpus
  train: {width: 24, window: 5, min_count: 1, epochs: 200}
cluster: {counts: [2, 3]}
split: {dev_share: 0.3}
encoder: {name: sentence-transformers/all-MiniLM-L6-v2, precision: fp32}
matching: {hidden: 64, width: 32, batch_size: 8, learning_rate: 0.005}
joint: {epochs: 2, batch_size: 16, learning_rate: 0.0002}
