"""Speeds as ratios from one run: `python -m benchmarks.NAME`, in a finished project."""
