"""Questions about the project's model-labelled sentences."""

from collections.abc import Iterator
from pathlib import Path

from tasks.ask.answerer import Query
from tasks.ask.likely import Passage
from tasks.ask.questions import parse_question, stem
from tasks.errors import ImpactlakeError
from tasks.learn.counts.examples import MOST_TUNING, Example, drawn, sample
from tasks.learn.labelled import LabelledFigure, LabelledSentence, Split, written_sentences
from tasks.learn.real_texts import real_sentences
from tasks.vocabulary import EFFECTS

# Crops, roads and money are measured, and not counted.
SUBJECTS = {"people": "people", "households": "families", "health_facilities": "health facilities"} | {
    name: name for name in ("houses", "schools", "bridges")
}
GROUPS = ("women", "children", "men", "girls", "boys", "students", "farmers", "fishermen", "workers", "soldiers")
OWN_TUNING_SHARE = 5
WORDINGS = {"dead": "were killed", "sick": "fell ill", "homeless": "were left homeless"}


def training_and_tuning(
    data_folder: Path | None, own: list[Example], limit: int
) -> tuple[list[Example], list[Example]]:
    """A user's examples and `limit` of ours. A fifth of the user's texts calibrate, with ours if those are few."""
    kept = {example for example in own if drawn(example.query.passage, OWN_TUNING_SHARE) == 0}
    ours = sample(label_examples(data_folder, "train"), limit) if limit else []
    if not (training := [*(example for example in own if example not in kept), *ours]):
        raise ImpactlakeError("nothing is left to train on; give more --examples, or a --limit above 0")
    return training, [*sample(kept, len(kept)), *tuning_examples(data_folder, MOST_TUNING - len(kept))]


def tuning_examples(data_folder: Path | None, size: int = MOST_TUNING) -> list[Example]:
    return sample(label_examples(data_folder, "tune"), size) if size > 0 else []


def label_examples(data_folder: Path | None, split: Split) -> list[Example]:
    """What `ask` would put to a model: each question for which a sentence is a likely one, answered or not."""
    sentences = real_sentences(data_folder, split) if data_folder else []
    if split == "train" or not data_folder:
        sentences += written_sentences("train" if split == "train" else "test")
    return likely_examples(sentences)


def likely_examples(sentences: list[LabelledSentence]) -> list[Example]:
    examples = []
    for sentence in sentences:
        passage = Passage(sentence.analysis.text)
        examples += [e for e in all_examples(sentence) if passage.is_likely(parse_question(e.query.question))]
    return list(dict.fromkeys(examples))


def all_examples(sentence: LabelledSentence) -> Iterator[Example]:
    """Every question to which the labels give one plain answer, which is 0 if they have no such figure."""
    if sentence.analysis.language != "en":
        return
    for subject, noun in (*SUBJECTS.items(), *(("people", group) for group in GROUPS)):
        for effect in EFFECTS[subject]:
            figures = [f for f in sentence.figures if f.subject == subject and effect in f.effect.split("_or_")]
            if noun in GROUPS:
                figures = [f for f in figures if stem(noun) in _groups(sentence, f)]
            if "_or_" not in effect and (count := _plain_count(figures, effect)) is not None:
                question = f"How many {noun} {WORDINGS.get(effect, f'were {effect}')}?"
                yield Example(Query(question, sentence.analysis.text), count)


def _groups(sentence: LabelledSentence, figure: LabelledFigure) -> list[str]:
    terms = sentence.analysis.terms
    counts = (c.count for c in sentence.analysis.candidates if terms[c.count.index].start == figure.span[0])
    # "A man and two boys" is labelled as one figure of 3, which is no count of men.
    return [stem(group) for count in counts if count.quantity.value == figure.value for group in count.subgroup]


def _plain_count(figures: list[LabelledFigure], effect: str) -> int | None:
    if any(f.value is None or f.status != "observed" or f.effect != effect for f in figures):
        return None
    largest = max(figures, key=lambda figure: figure.value or 0, default=None)
    if largest and len(figures) > 1 and largest.scope != "total":
        return None
    return int(largest.value or 0) if largest else 0
