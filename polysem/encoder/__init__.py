"""The pretrained encoder: the fast path and stored states."""
