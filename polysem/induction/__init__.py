"""Word sense induction: CENTERWORD, word weights, context vectors and clustering."""
