encoders:
  xlmr: {multilingual: {parallel_lines: 20}}
  multilingual_minilm: {multilingual: {parallel_lines: 20}}
definition_encoder: {name: sentence-transformers/all-MiniLM-L6-v2, max_tokens: 16, target_layers: [2]}
sets: {side: 4}
english_induction: {min_uses: 3, min_second_sense: 1}
