"""The thesis's two experiments. A Prefect task is a feature set's four learners, or one learning curve."""

from itertools import product
from pathlib import Path

from prefect import flow

from flows.progress import progress_display
from flows.steps import once
from tasks.learn.experiments import classifiers, curves
from tasks.learn.experiments.classifiers import Result, best_baseline
from tasks.learn.experiments.corpus import read_corpus
from tasks.learn.experiments.curves import STRATEGIES, Pool
from tasks.learn.experiments.learners import FEATURES
from tasks.learn.experiments.plots import classifier_plots, sampling_plots
from tasks.learn.experiments.results import write_results
from tasks.learn.experiments.summary import Summary, summarise

# No retries: a fit is seeded, so it would only fail again.
prepare = once(read_corpus)
baselines = once(classifiers.baselines)
compare_learners = once(classifiers.compare_learners)
refine = once(classifiers.refine)
learning_curve = once(curves.learning_curve)


@flow(name="impactlake-experiment-classifiers", persist_result=False)
def compare_classifiers(labels: Path, out: Path, validation_share: float) -> list[Result]:
    corpus = prepare(labels, validation_share)
    results = baselines(corpus)
    with progress_display() as progress:
        settings = list(product(FEATURES, (False, True), (False, True)))
        for features, stemming, without_stop_words in progress.track(settings, description="Comparing"):
            results += compare_learners(corpus, features, stemming, without_stop_words)
        progress.add_task("Refining", total=None)
        results += refine(corpus)
    write_results(out, {"results": results}, classifier_plots(results))
    return results


@flow(name="impactlake-experiment-sampling", persist_result=False)
def compare_sampling(labels: Path, out: Path, validation_share: float, seeds: int) -> tuple[Pool, list[Summary]]:
    corpus = prepare(labels, validation_share)
    pool, points = Pool(corpus), []
    with progress_display() as progress:
        for strategy, seed in progress.track(list(product(STRATEGIES, range(seeds))), description="Labelling"):
            points += learning_curve(pool, strategy, seed)
    baseline = best_baseline(baselines(corpus))
    summaries = summarise(points, pool.full.f1, pool.target)
    plots = sampling_plots(points, pool.full, baseline, pool.target)
    write_results(out, {"results": points, "summary": summaries}, plots)
    return pool, summaries
