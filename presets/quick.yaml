# A slice of the real data. Its scores show that a change works, and compare with nothing published.
corpus: {fraction: 0.2}
contexts: {per_word: 200, dev_size: 1000}
lm: {max_steps: 200, check_every: 50}
english: {semcor_sentences: 1024, test_sentences: 20, wic_pairs: 300}
