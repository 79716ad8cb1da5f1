encoders:
  bert: {encoder: {name: sentence-transformers/all-MiniLM-L6-v2, precision: fp32}}
  xlmr:
    encoder: {name: sentence-transformers/all-MiniLM-L6-v2, target_layers: [4, 5]}
    head:
      {layers: [4, 5], hidden: 64, width: 32, batch_size: 8, aligned_batch: 4, learning_rate: 0.005}
  multilingual_minilm: {encoder: {name: sentence-transformers/all-MiniLM-L6-v2, target_layers: [2]}}
definition_encoder: {name: sentence-transformers/all-MiniLM-L6-v2, precision: fp32}
space: {hidden: 64, width: 32, batch_size: 8, learning_rate: 0.005}
student: {hidden: 64, width: 16, batch_size: 8, aligned_batch: 4, learning_rate: 0.005}
suite: {elexis_languages: [en], elexis_dev_share: 1}
topics: {width: 8}
tagger: {hidden: 32, pointer: 4, batch_size: 4}
compare: {apart: 0, far: false}
splitter: {smallest_subset: 2, few: 2}
scoreboard: {many: 8, few: 2, fewest: 2, examples: 1, draws: 1}
cluster: {counts: [2, 3]}
english_induction: {min_uses: 2, min_second_sense: 1}
learning_curve: {examples: [0, 1], draws: 1}
