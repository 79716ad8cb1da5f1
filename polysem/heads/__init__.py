"""Networks that turn encoder states into sense vectors."""
