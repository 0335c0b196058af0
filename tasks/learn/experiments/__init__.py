"""The experiments of Riezebos (2019), on any labelled sentences."""
