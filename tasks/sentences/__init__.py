"""Stage 3: paragraphs to sentences."""
