"""The experiments' plots, after the thesis's figures 6.1, 6.2, 6.5 and 8.1 to 8.4."""

from collections.abc import Callable, Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from tasks.learn.experiments.classifiers import Result, best_baseline
from tasks.learn.experiments.curves import BY_OPERATION, SELF_TRAINED, STRATEGIES, Point
from tasks.learn.experiments.learners import FEATURES, LEARNERS, LOGISTIC, SVM, WORD_PAIRS
from tasks.learn.experiments.summary import TOLERANCE, MeanCurve, mean_curves
from tasks.learn.teach.measures import Measured

# Okabe and Ito's, which the colour-blind can tell apart.
PALETTE = ("#e69f00", "#009e73", "#cc79a7", "#0072b2", "#d55e00")
COLOURS = dict(zip(LEARNERS, PALETTE, strict=False)) | dict(zip(STRATEGIES, PALETTE, strict=True))
COLOURS |= {self_trained: COLOURS[strategy] for strategy, self_trained in SELF_TRAINED.items()}
MARKERS = "os^DvP"


def classifier_plots(results: list[Result]) -> dict[str, Figure]:
    compared = [result for result in results if result.stage == "comparison"]
    plain = [r for r in compared if r.features == WORD_PAIRS and not (r.stemming or r.stop_words_removed)]
    refined = [r for r in plain if r.classifier in (LOGISTIC, SVM)] + [r for r in results if r.stage == "refinement"]
    return {
        "precision_recall": _scatter("The 64 settings", compared, lambda result: str(result.features)),
        "features": _by_features(compared, best_baseline(results)),
        "refinements": _scatter(
            "Weighting word 2-grams",
            refined,
            lambda result: f"{result.weighting}{', rare dropped' if result.rare_features_dropped else ''}",
        ),
    }


def sampling_plots(points: list[Point], full: Measured, baseline: float, target: int) -> dict[str, Figure]:
    curves = mean_curves(points)
    by_operation = {BY_OPERATION: curves.pop(BY_OPERATION)}
    self_training = {name: curves[name] for pair in SELF_TRAINED.items() for name in pair}
    sampled = {name: curve for name, curve in curves.items() if name in STRATEGIES}
    return {
        "operations": _learning_curves("Labelling whole operations", by_operation, full, baseline, target),
        "strategies": _learning_curves("Choosing what to label", sampled, full, baseline, target),
        "self_training": _learning_curves(
            "Self-training on the unlabelled rest", self_training, full, baseline, target
        ),
        "paths": _paths(sampled, full),
    }


def _axes(title: str, across: str, up: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8, 4.8), dpi=110, layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _legend(figure: Figure, colours: Iterable[str], markers: dict[str, str]) -> None:
    handles = [Line2D([], [], color=COLOURS[name], linewidth=6, label=name) for name in dict.fromkeys(colours)]
    handles += [Line2D([], [], color="0.3", marker=marker, linestyle="", label=n) for n, marker in markers.items()]
    figure.legend(handles=handles, loc="outside right center", frameon=False)


def _f1_contours(axes: Axes) -> None:
    recall, precision = np.meshgrid(
        *(np.linspace(*limits).clip(0.001) for limits in (axes.get_xlim(), axes.get_ylim()))
    )
    f1 = 2 * precision * recall / (precision + recall)
    lines = axes.contour(recall, precision, f1, levels=5, colors="0.7", linewidths=0.7, linestyles="--", zorder=0)
    axes.clabel(lines, fmt="F1 %.3g", fontsize=8, colors="0.4")


def _scatter(title: str, results: list[Result], kind_of: Callable[[Result], str]) -> Figure:
    figure, axes = _axes(title, "recall", "precision")
    markers = dict(zip(dict.fromkeys(map(kind_of, results)), MARKERS, strict=False))
    for r in results:
        axes.scatter(r.recall, r.precision, color=COLOURS[r.classifier], marker=markers[kind_of(r)], alpha=0.75)
    _f1_contours(axes)
    _legend(figure, (result.classifier for result in results), markers)
    return figure


def _by_features(results: list[Result], baseline: float) -> Figure:
    figure, axes = _axes("F1 by feature set", "", "F1")
    kinds = ("all words", "stemmed", "no stop words", "stemmed, no stop words")
    for r in results:
        across = list(FEATURES).index(str(r.features)) + (list(LEARNERS).index(r.classifier) - 1.5) / 6
        marker = MARKERS[bool(r.stemming) + 2 * bool(r.stop_words_removed)]
        axes.scatter(across, r.f1, color=COLOURS[r.classifier], marker=marker, alpha=0.75)
    axes.set_xticks(range(len(FEATURES)), [name.replace(" ", "\n") for name in FEATURES])
    _level(axes, baseline, "best trigger words")
    _legend(figure, LEARNERS, dict(zip(kinds, MARKERS, strict=False)))
    return figure


def _level(axes: Axes, f1: float, name: str) -> None:
    axes.axhline(f1, color="0.4", linewidth=0.8, linestyle="--")
    place = axes.get_yaxis_transform()
    axes.annotate(f"{name}: {f1:.3f}", (1, f1), (0, 8), place, "offset points", ha="right", color="0.3", fontsize=9)


def _learning_curves(title: str, curves: dict[str, MeanCurve], full: Measured, baseline: float, target: int) -> Figure:
    figure, axes = _axes(title, "labelled sentences", "F1 (mean and standard deviation over seeds)")
    for name, curve in curves.items():
        axes.plot(curve.labels, curve.f1, "-" if name in STRATEGIES else ":", color=COLOURS[name], label=name)
        low, high = curve.f1 - curve.f1_deviation, curve.f1 + curve.f1_deviation
        axes.fill_between(curve.labels, low, high, color=COLOURS[name], alpha=0.12, linewidth=0)
    axes.axhspan(full.f1 - TOLERANCE, full.f1, color="0.9", zorder=0, label=f"within {TOLERANCE} of all labels")
    axes.axvline(target, color="0.4", linewidth=0.8, linestyle=":", label="20% of the labels")
    _level(axes, full.f1, "all labels")
    _level(axes, baseline, "best trigger words")
    axes.set(xlim=(0, None), ylim=(max(min(baseline, full.f1) - 0.12, 0), max(baseline, full.f1) + 0.04))
    axes.legend(loc="lower right", frameon=False, fontsize=9, ncols=2)
    return figure


def _paths(curves: dict[str, MeanCurve], full: Measured) -> Figure:
    figure, axes = _axes("The way to the full model's precision and recall", "recall", "precision")
    for name, curve in curves.items():
        axes.plot(curve.recall, curve.precision, ".-", color=COLOURS[name], linewidth=1, markersize=4)
    axes.scatter(full.recall, full.precision, color="0.3", marker="*", s=120, zorder=3)
    _f1_contours(axes)
    _legend(figure, curves, {"all labels": "*"})
    return figure
