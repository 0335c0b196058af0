"""Stage 1: find the reports, on IFRC GO or on disk, and keep each file untouched in raw/."""
