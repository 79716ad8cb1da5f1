"""The pretrained encoder: batching, the fast path and stored states."""
