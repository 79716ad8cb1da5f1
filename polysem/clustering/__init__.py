"""Ward clustering of a word's uses, for the induction paper and for the commands alike."""
