"""The paper's three formulations, on a pretrained T5."""
