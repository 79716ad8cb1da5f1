# A slice of the real data. Its scores show that a change works, and compare with nothing published.
corpus: {fraction: 0.2}
contexts: {per_word: 200, dev_size: 1000}
lm: {max_steps: 200, check_every: 50}
english: {semcor_sentences: 1024, test_sentences: 20, wic_pairs: 300}
sense_sets: {side: 4, parallel_lines: 20}
definition_encoder: {name: sentence-transformers/all-MiniLM-L6-v2, max_tokens: 16, target_layers: [2]}
english_induction: {min_uses: 3, min_second_sense: 1}
