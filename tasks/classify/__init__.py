"""Stage 5: does a sentence report impact? The final model of Riezebos (2019)."""
