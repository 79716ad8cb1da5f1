"""Training the taggers, and the weights with which their tags choose lemmas and entries."""
