"""DecE2S (Liu et al. 2020). `model.py` is equations 1-11; its baselines and tasks lie beside it."""
