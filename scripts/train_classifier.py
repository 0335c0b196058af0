"""Rebuild the shipped classifier: python -m scripts.train_classifier FOLDER_OF_SOURCE_TEXTS"""

import sys
from pathlib import Path

from tasks.classify.model import SHIPPED_MODEL
from tasks.learn.labelled import load_labelled
from tasks.learn.train import fit_pipeline, to_classifier

if __name__ == "__main__":
    sentences = load_labelled(Path(sys.argv[1]), "train")
    classifier = to_classifier(fit_pipeline(sentences))
    classifier.save(SHIPPED_MODEL)
    print(f"{len(classifier.weights):,} features from {len(sentences):,} sentences, saved as {SHIPPED_MODEL.name}")
