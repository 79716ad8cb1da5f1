"""What the pipeline chooses and fits for the jobs on labelled data. No command imports it."""
