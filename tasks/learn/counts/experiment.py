"""Every answerer on the same set-aside questions."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tasks.ask.answerer import Answerer, Guess
from tasks.ask.asking import AskedSentence, is_borne_out
from tasks.ask.checkpoints import BASELINES, FORMULATIONS, LEAST_CONFIDENCE, MOST_TRAINING
from tasks.ask.likely import Passage
from tasks.ask.methods import open_answerer
from tasks.ask.questions import parse_question
from tasks.learn.counts.examples import DEATHS, INJURIES, MOST_TUNING, Example, sample
from tasks.learn.counts.extractor import Extractor
from tasks.learn.counts.from_labels import all_examples, label_examples, likely_examples
from tasks.learn.counts.measures import Accuracy, Reliability, accuracy, reliability
from tasks.learn.counts.training import trained
from tasks.learn.counts.wad import wad_examples
from tasks.learn.real_texts import real_sentences
from tasks.learn.scores import Score

WAD_DEATHS, WAD_INJURIES, DREF_CASUALTIES, DREF_OTHERS = TESTS = (
    "WAD deaths",
    "WAD injuries",
    "DREF deaths and injuries",
    "DREF other counts",
)
NOTHING, WAD, LABELS = "nothing", "WAD", "our labels"
FEW_SHOTS = (32, 256)


@dataclass(frozen=True)
class Data:
    training: dict[str, list[Example]]
    tuning: dict[str, list[Example]]
    tests: dict[str, list[Example]]


class Trial(NamedTuple):
    method: str
    trained_on: str
    tuned_on: str
    checkpoint: str = ""
    examples: int = 0
    tests: Sequence[str] = TESTS


@dataclass(frozen=True)
class Result:
    method: str
    checkpoint: str
    trained_on: str
    examples: int
    test: str
    questions: int
    accuracy: Accuracy
    before: Reliability
    after: Reliability
    temperature: float | None
    answered: Score
    """What `ask` would give: the counts that are sure enough and that their passage bears out."""
    passages_a_second: float
    """Of one core's time."""

    @property
    def name(self) -> str:
        if not self.checkpoint:
            return self.method
        if not self.examples:
            return f"{self.method}, untrained {Path(self.checkpoint).name}"
        return f"{self.method}, {self.examples:,} of {self.trained_on}"


def read_data(data_folder: Path, limit: int | None = None) -> Data:
    wad = wad_examples(data_folder)
    dref = [sentence for sentence in real_sentences(data_folder, "test") if sentence.is_dref]
    # Chosen by their labels and not by their words, so that a wording that no list has is among them.
    with_figures = [example for sentence in dref if sentence.figures for example in all_examples(sentence)]
    others = [*likely_examples(dref), *(example for example in with_figures if example.truth)]

    def asking(examples: list[Example], *questions: str) -> list[Example]:
        return [example for example in examples if example.query.question in questions]

    def limited(parts: dict[str, list[Example]], most: int | None = None) -> dict[str, list[Example]]:
        return {name: sample(set(part), min(limit or len(part), most or len(part))) for name, part in parts.items()}

    training = {
        WAD: wad["train"],
        WAD_DEATHS: asking(wad["train"], DEATHS),
        LABELS: label_examples(data_folder, "train"),
    }
    tuning = {WAD: wad["tune"], WAD_DEATHS: asking(wad["tune"], DEATHS), LABELS: label_examples(data_folder, "tune")}
    tests = {
        WAD_DEATHS: asking(wad["test"], DEATHS),
        WAD_INJURIES: asking(wad["test"], INJURIES),
        DREF_CASUALTIES: asking(with_figures, DEATHS, INJURIES),
        DREF_OTHERS: [example for example in others if example.query.question not in (DEATHS, INJURIES)],
    }
    return Data(limited(training, MOST_TRAINING), limited(tuning, MOST_TUNING), limited(tests))


def plan(data: Data, checkpoint: str, untrained: Sequence[str]) -> list[Trial]:
    sizes = {name: len(examples) for name, examples in data.training.items()}
    few = [size for size in FEW_SHOTS if size < sizes[WAD_DEATHS]]
    return [
        *(Trial(method, NOTHING, WAD) for method in (*BASELINES, "extractor")),
        *(Trial(method, WAD, WAD, checkpoint, sizes[WAD]) for method in FORMULATIONS),
        Trial("generation", LABELS, LABELS, checkpoint, sizes[LABELS]),
        *(Trial("generation", NOTHING, LABELS, name) for name in dict.fromkeys([*untrained, checkpoint])),
        *(
            Trial(method, WAD_DEATHS, WAD_DEATHS, checkpoint, sizes[WAD_DEATHS], [WAD_DEATHS, WAD_INJURIES])
            for method in FORMULATIONS
        ),
        *(
            Trial(method, WAD_DEATHS, WAD_DEATHS, checkpoint, size, [WAD_DEATHS])
            for size in few
            for method in FORMULATIONS
        ),
    ]


def run_trial(trial: Trial, data: Data, epochs: int) -> Iterator[Result]:
    answerer = _answerer(trial, data, epochs)
    tuning = data.tuning[trial.tuned_on]
    # First, so that no test is timed while the answerer warms up.
    tuning_raws = list(answerer.score([example.query for example in tuning]))
    scored = {}
    for test in trial.tests:
        started = time.process_time()
        raws = list(answerer.score([example.query for example in data.tests[test]]))
        speed, truths = len(raws) / (time.process_time() - started), [example.truth for example in data.tests[test]]
        scored[test] = raws, truths, speed, reliability(answerer, raws, truths)
    answerer.calibrate(tuning_raws, [example.truth for example in tuning])
    for test, (raws, truths, speed, before) in scored.items():
        guesses = list(map(answerer.guess, raws))
        yield Result(
            trial.method,
            trial.checkpoint,
            trial.trained_on,
            trial.examples,
            test,
            len(raws),
            accuracy(guesses, truths),
            before,
            reliability(answerer, raws, truths),
            getattr(answerer, "settings", {}).get("temperature"),
            sum(map(_as_ask_would, data.tests[test], guesses), Score()),
            speed,
        )


def _answerer(trial: Trial, data: Data, epochs: int) -> Answerer[Any]:
    if trial.method == "extractor":
        return Extractor()
    if trial.examples:
        return trained(trial.method, trial.checkpoint, data.training[trial.trained_on][: trial.examples], epochs)
    answerer = open_answerer(trial.method, trial.checkpoint)
    getattr(answerer, "settings", {}).pop("temperature", None)  # a shipped one, which is fitted again here
    return answerer


def _as_ask_would(example: Example, guess: Guess) -> Score:
    question, text = parse_question(example.query.question), example.query.passage
    is_given = (
        guess.high > 0
        and guess.confidence >= LEAST_CONFIDENCE
        and Passage(text).is_likely(question)
        and is_borne_out(question, AskedSentence(text), guess)
    )
    return Score(int(is_given and guess.holds(example.truth)), int(is_given), int(example.truth > 0))
