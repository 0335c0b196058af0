"""Rebuild the shipped models from the labels: python -m scripts.train_models [DATA_FOLDER]"""

import sys
from pathlib import Path

import numpy as np

from tasks.classify.model import SHIPPED_MODEL
from tasks.classify.tally import SHIPPED_TALLY
from tasks.extract.network import SHIPPED_NETWORK, Network
from tasks.learn.calibrate import fit_classifier, fit_temperature
from tasks.learn.fit_network import Recipe, fit_network
from tasks.learn.fit_svm import fit_svm
from tasks.learn.fit_tally import examples_of, fit_tally
from tasks.learn.labelled import default_data_folder, on_its_own, written_sentences
from tasks.learn.real_texts import real_texts
from tasks.learn.word_vectors import word_vectors
from tasks.learn.written_texts import written_texts


def train(data_folder: Path) -> None:
    real, written = real_texts(data_folder, "train", with_reviewed=True), written_texts()
    real_and_single = [*real, *map(on_its_own, written_sentences("train"))]
    analyses = [analysis for text in real_and_single + written for analysis in text.analyses]
    print(f"Training on {len(analyses):,} sentences")
    # The real texts count twice: they are fewer, and closer to what is read.
    arrays = fit_network(real + real_and_single + written, word_vectors(analyses), Recipe())

    network = Network(arrays)
    judged = [pair for text in real_texts(data_folder, "tune") for pair in text.paired(network.judge(text.analyses))]
    temperature = fit_temperature(judged)
    cooled = {name: array / temperature for name, array in arrays.items() if name.startswith("figure.")}
    np.savez(SHIPPED_NETWORK, **arrays | cooled)
    svm = fit_svm([sentence for text in real_and_single for sentence in text.sentences.values()])
    fit_classifier(judged, svm).save(SHIPPED_MODEL)

    # The tally reads with the two models that were just saved.
    np.savez(SHIPPED_TALLY, **fit_tally([*examples_of(real, is_written=False), *examples_of(written, is_written=True)]))
    print(f"Saved the network (temperature {temperature}), the classifier and the tally")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else default_data_folder()
    train(folder or sys.exit("../shared/data is absent; name the folder of texts that the labels point into"))
