"""Scripts that make the files that ship: the demo reports and the classifier."""
