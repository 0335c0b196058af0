"""Redraw the manual's reliability plot: python -m scripts.plot_reliability"""

from pathlib import Path

from matplotlib.figure import Figure

from tasks.learn.evaluate import evaluate
from tasks.learn.labelled import default_data_folder
from tasks.learn.scores import binned

PLOT = Path(__file__).parents[1] / "docs" / "reliability.png"

if __name__ == "__main__":
    figure = Figure(figsize=(8, 3.9), layout="constrained")
    for position, calibration in enumerate(evaluate(default_data_folder()).calibrations, start=1):
        bins = binned(calibration.predictions)
        sizes, stated, came_true = bins[:, bins[0] > 0]
        axes = figure.add_subplot(1, 2, position, xlabel=calibration.column, ylabel="share that was true")
        axes.set_title(f"expected calibration error {calibration.error.value:.3f}", fontsize=10)
        axes.plot([0, 1], [0, 1], color="0.7", linestyle="--")
        axes.scatter(stated / sizes, came_true / sizes, s=12 + sizes / 2, color="#c8102e", alpha=0.7, clip_on=False)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PLOT, dpi=110)
