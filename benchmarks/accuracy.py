"""Scores on the set-aside sentences: python -m benchmarks.accuracy FOLDER_OF_SOURCE_TEXTS"""

import sys
from pathlib import Path

from tasks.learn.evaluate import score_figures, score_sentences
from tasks.learn.labelled import load_labelled

if __name__ == "__main__":
    everything = load_labelled(Path(sys.argv[1]), "test")
    parts = {"all": everything, "DREF text": [sentence for sentence in everything if sentence.is_dref]}
    print(f"{'':30}{'labelled':>9}{'precision':>11}{'recall':>8}{'F1':>7}")
    for measure, scorer in {"impact sentences": score_sentences, "observed figures": score_figures}.items():
        for part, sentences in parts.items():
            score = scorer(sentences)
            print(
                f"{f'{measure}, {part}':30}{score.labelled:9}{score.precision:11.3f}{score.recall:8.3f}{score.f1:7.3f}"
            )
