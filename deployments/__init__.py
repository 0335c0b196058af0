"""The schedule, and the files that keep it running."""
