"""The paper's baselines, which need no pretrained T5 and no training."""
