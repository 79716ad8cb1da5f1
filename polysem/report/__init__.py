"""What a finished experiment shows: plots and its MLflow run."""
