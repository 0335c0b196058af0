"""Reliability diagrams, binned confusion and few-shot curves."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tasks.ask.bins import BIN_NAMES
from tasks.ask.checkpoints import FORMULATIONS
from tasks.learn.counts.experiment import NOTHING, TESTS, WAD, WAD_DEATHS, Result

PANEL_INCHES = 2.7
COLOURS = {"before": "0.55", "after": "#c8102e"}


def draw_all(results: list[Result], folder: Path) -> None:
    compared = [result for result in results if result.trained_on != WAD_DEATHS]
    drawings = {
        "reliability": _reliability([result for result in compared if result.checkpoint]),
        "confusion": _confusion([result for result in compared if result.trained_on in (NOTHING, WAD)]),
        "few_shot": _few_shot([r for r in results if r.trained_on == r.test == WAD_DEATHS]),
    }
    for name, figure in drawings.items():
        figure.savefig(folder / f"{name}.png", dpi=90)


def _panels(results: list[Result]) -> tuple[Figure, list[tuple[Axes, Result]]]:
    """A row a model and a column a test."""
    rows = len(results) // len(TESTS)
    figure = Figure(figsize=(PANEL_INCHES * len(TESTS), PANEL_INCHES * rows), layout="constrained")
    panels = list(zip(figure.subplots(rows, len(TESTS), squeeze=False).flat, results, strict=True))
    for axes, result in panels:
        axes.set_title(f"{result.name}\n{result.test}", fontsize=8)
    return figure, panels


def _reliability(results: list[Result]) -> Figure:
    figure, panels = _panels(results)
    for axes, result in panels:
        axes.plot([0, 1], [0, 1], color="0.8", linestyle="--", zorder=0)
        for name, colour in COLOURS.items():
            own = getattr(result, name)
            sizes = 5 + 150 * np.array(own.weights)
            axes.scatter(own.stated, own.observed, sizes, colour, alpha=0.7, label=f"{name}: {own.error:.3f}")
        axes.legend(fontsize=7, loc="upper left")
    figure.supxlabel("stated confidence, or quantile for regression")
    figure.supylabel("share that was right, or at most that quantile")
    return figure


def _confusion(results: list[Result]) -> Figure:
    figure, panels = _panels(results)
    for axes, result in panels:
        counts = np.array(result.accuracy.confusion)
        axes.imshow(counts / counts.sum(axis=1, keepdims=True).clip(1), cmap="Reds", vmin=0, vmax=1.6)
        for (row, column), count in np.ndenumerate(counts):
            axes.text(column, row, str(count), ha="center", va="center", fontsize=8)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_ticks(range(len(BIN_NAMES)), BIN_NAMES, fontsize=7)
    figure.supxlabel("guessed count")
    figure.supylabel("true count")
    return figure


def _few_shot(results: list[Result]) -> Figure:
    curves = defaultdict(list)
    for result in sorted(results, key=lambda result: result.examples):
        curves[result.method].append((result.examples, result.accuracy.bin_accuracy, result.before.error))
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for column, measure in enumerate(("share in the right bin", "calibration error before calibrating"), start=1):
        axes = figure.add_subplot(1, 2, column, xscale="log", xlabel="WAD deaths trained on", ylabel=measure)
        for method in FORMULATIONS:
            points = np.array(curves[method])
            axes.plot(points[:, 0], points[:, column], marker="o", label=method)
        axes.legend(fontsize=8)
    return figure
