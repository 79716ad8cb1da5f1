# BERT large. `--preset paper,large` is the paper's larger model.
encoder: {name: google-bert/bert-large-uncased}
