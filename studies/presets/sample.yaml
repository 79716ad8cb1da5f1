ablations: {every: 1, matching: {batch_size: 8}}
tuned_wic: {joint: {epochs: 1, learning_rate: 0.0002}}
tuned_wsd: {joint: {learning_rate: 0.0002}, matching: {epochs: 2, batch_size: 8}}
analysis: {uses: 2}
full_ablations:
  matching: {epochs: 1}
  variants:
    dece2s: {seeds: [0, 1]}
    bert_wordmatch: {seeds: [0, 1]}
    same_size: {seeds: [0]}
    random_e2s: {seeds: [0]}
run:
  transformers: [deep, small, small_40k, small_10k]
  sizes: {large: {every: 1}}
  changes: {large: {every: 1}}
transformers:
  deep: {lm: {max_steps: 20, check_every: 10}}
  small: {lm: {max_steps: 20, check_every: 10}}
  small_40k: {contexts: 40, lm: {max_steps: 10, check_every: 5}}
  small_10k: {contexts: 20, lm: {max_steps: 10, check_every: 5}}
encoders:
  xlmr_large:
    encoder: {name: sentence-transformers/all-MiniLM-L6-v2, target_layers: [6]}
    head: {hidden: 64, width: 32, batch_size: 8, aligned_batch: 4}
bootstrap: {resamples: 200}
casing:
  encoders:
    bert_cased: {name: sentence-transformers/all-MiniLM-L6-v2, target_layers: [2]}
    roberta: {name: sentence-transformers/all-MiniLM-L6-v2, target_layers: [3]}
