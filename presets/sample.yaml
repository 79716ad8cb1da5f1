# The built-in sample: every stage in a few minutes, and scores that mean nothing.
download:
  manifest: data/sample/sources.tsv
  sources: [russe, semcor, wordnet, wsd_eval, wic, mcl_wic, wngt, ntrex]
contexts: {dev_size: 8}
tokenizer: {vocabulary: 300}
transformer: {width: 32, feed_forward: 64}
lm: {max_steps: 60, check_every: 20, batch_size: 10, learning_rate: 0.01}
statistics: {min_documents: 1, document_words: 8}
word_vectors:
  format: corpus
  path: data/raw/corpus
  train: {width: 24, window: 5, min_count: 1, epochs: 200}
definition_encoder: {name: sentence-transformers/all-MiniLM-L6-v2, precision: fp32}
fast_sense_encoder: {name: sentence-transformers/all-MiniLM-L6-v2, target_layers: [2]}
space: {hidden: 64, width: 32, batch_size: 8, learning_rate: 0.005}
sense_encoder:
  name: sentence-transformers/all-MiniLM-L6-v2
  token_layers: [5]
  target_layers: [4, 5]
sense_head:
  {layers: [4, 5], hidden: 64, width: 32, batch_size: 8, aligned_batch: 4, learning_rate: 0.005}
thresholds: {smallest_subset: 2, examples: 2}
cluster: {counts: [2, 3]}
english_induction: {min_uses: 2, min_second_sense: 1}
compare: {apart: 0, far: false}
split: {dev_share: 0.3}
encoder: {name: sentence-transformers/all-MiniLM-L6-v2, precision: fp32}
matching: {hidden: 64, width: 32, batch_size: 8, learning_rate: 0.005}
gloss_head: {hidden: 64, width: 32, batch_size: 8, learning_rate: 0.005}
fast_head: {hidden: 64, width: 16, batch_size: 8, aligned_batch: 4, learning_rate: 0.005}
joint: {epochs: 2, batch_size: 16, learning_rate: 0.0002}
tagger: {hidden: 32, batch_size: 16}
