"""Rebuild the shipped models from the labels: python -m scripts.train_models [DATA_FOLDER]"""

import sys
from pathlib import Path

import numpy as np

from tasks.classify.hit_places import SHIPPED_HIT_MODEL
from tasks.classify.model import SHIPPED_MODEL
from tasks.extract.network import SHIPPED_NETWORK, Network
from tasks.learn.calibrate import fit_classifier, fit_temperature
from tasks.learn.fit_hit_places import fit_hit_model
from tasks.learn.fit_network import Recipe, fit_network
from tasks.learn.fit_svm import fit_svm
from tasks.learn.labelled import default_data_folder, place_texts, real_sentences, written_sentences
from tasks.learn.word_vectors import word_vectors


def train(data_folder: Path) -> None:
    training = real_sentences(data_folder, "train") + written_sentences("train")
    tuning = real_sentences(data_folder, "tune")
    print(f"Training on {len(training):,} sentences, and calibrating on {len(tuning):,}")
    arrays = fit_network(training, word_vectors([sentence.analysis for sentence in training]), Recipe())
    judged = list(zip(tuning, Network(arrays).judge([sentence.analysis for sentence in tuning]), strict=True))
    classifier, temperature = fit_classifier(judged, fit_svm(training)), fit_temperature(judged)
    cooled = {name: array / temperature for name, array in arrays.items() if name.startswith("figure.")}
    np.savez(SHIPPED_NETWORK, **arrays | cooled)
    classifier.save(SHIPPED_MODEL)
    texts = list(place_texts(data_folder, "train")), list(place_texts(data_folder, "tune"))
    fit_hit_model(*texts, Network(arrays | cooled), classifier).save(SHIPPED_HIT_MODEL)
    print(f"Saved the network (temperature {temperature}) and the two classifiers")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else default_data_folder()
    train(folder or sys.exit("../shared/data is absent; name the folder of texts that the labels point into"))
