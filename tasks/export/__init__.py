"""Stage 8: publish the tables as a release, and read from it."""
