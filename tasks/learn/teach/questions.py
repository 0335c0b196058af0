"""Choose a batch of the lake's sentences to label."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection

from tasks.classify.features import preprocess
from tasks.classify.findings import THRESHOLD
from tasks.export.query import current_release, read_only
from tasks.extract.analysis import Analysis, analyse
from tasks.extract.timing import Timeline, timeline_of
from tasks.lake import Lake
from tasks.learn.teach.agreement import tally
from tasks.learn.teach.answers import Answer, Question
from tasks.learn.teach.sampling import Wording, ranked, unlike_each_other, wording
from tasks.lexicon import fold
from tasks.sentences.fingerprint import fingerprint
from tasks.sql_files import sql_file

# A batch also avoids the labeller's latest answers, or it would open with the near-duplicates that the last left out.
REMEMBERED_ANSWERS = 1000


class Candidate(NamedTuple):
    sentence_id: str
    text: str
    operation: str
    probability: float


@dataclass(frozen=True, slots=True)
class Request:
    labeller: str
    size: int
    sampling: str
    among: str
    appeals: tuple[str, ...]
    search: str

    def matches(self, sentence: Candidate | Question) -> bool:
        is_of_appeal = not self.appeals or sentence.operation in self.appeals
        return is_of_appeal and (not self.search or fold(" ".join(self.search.split())) in fold(sentence.text))


def choose_batch(lake: Lake, answers: list[Answer], request: Request) -> list[Question]:
    own = [answer.question for answer in answers if answer.labeller == request.labeller]
    passed = [answer.question for answer in answers] if request.among == "unlabelled" else own
    # Who searches or settles disputes may be out to change an answer.
    may_repeat = request.among == "disputed" or (request.search and request.among != "unlabelled")
    passed_keys = set() if may_repeat else {question.key for question in passed}
    if request.among in ("labelled", "disputed"):
        asked = (votes.question for votes in tally(answers) if votes.is_disputed or request.among == "labelled")
        return [question for question in asked if request.matches(question) and question.key not in passed_keys][
            : request.size
        ]
    with read_only(current_release(lake)) as database:
        pool = list(filter(request.matches, _candidates(database)))
        margins = np.array([candidate.probability - THRESHOLD for candidate in pool])
        # One seed, so that two labellers get the same batch and can be compared.
        in_order = (pool[index] for index in ranked(margins, request.sampling, np.random.default_rng(0)))
        unseen = _first_copies(in_order, passed_keys)
        if request.search:
            return _with_context(database, list(islice(unseen, request.size)))
        earlier = map(_wording, passed[-REMEMBERED_ANSWERS:])
        return _with_context(database, unlike_each_other(unseen, request.size, _wording, earlier))


def find_in_lake(lake: Lake, keys: set[str]) -> dict[str, Question]:
    with read_only(current_release(lake)) as database:
        found = [candidate for candidate in _candidates(database) if fingerprint(candidate.text) in keys]
        return {question.key: question for question in _with_context(database, found)}


def analysis_of(question: Question) -> Analysis:
    timeline = Timeline(question.disaster_year, question.date, question.disaster_date)
    return analyse(filter(None, [question.previous, question.text]), question.language, timeline)[-1]


def _wording(sentence: Candidate | Question) -> Wording:
    return wording(preprocess(analysis_of(Question(sentence.text, sentence.operation))))


def _candidates(database: DuckDBPyConnection) -> list[Candidate]:
    return list(map(Candidate._make, database.sql(sql_file("learn/sentences_to_label.sql")).fetchall()))


def _first_copies(candidates: Iterable[Candidate], passed_keys: set[str]) -> Iterable[Candidate]:
    seen = set(passed_keys)
    for candidate in candidates:
        if (key := fingerprint(candidate.text)) not in seen:
            seen.add(key)
            yield candidate


def _with_context(database: DuckDBPyConnection, candidates: list[Candidate]) -> list[Question]:
    operations = {candidate.sentence_id: candidate.operation for candidate in candidates}
    reports = database.execute(sql_file("learn/reports_of_sentences.sql"), {"sentence_ids": list(operations)})
    questions = {}
    for language, published, disaster_date, sentence_ids, texts in reports.fetchall():
        year = timeline_of(" ".join(texts), disaster_date, published).disaster_year
        for sentence_id, text, previous in zip(sentence_ids, texts, ["", *texts], strict=False):
            if operation := operations.get(sentence_id):
                questions[sentence_id] = Question(text, operation, published, language, previous, year, disaster_date)
    return [questions[candidate.sentence_id] for candidate in candidates]
