"""Heads that turn encoder states into sense vectors, their training, and the trained models."""
