"""The default extractor behind the answerers' interface: the largest observed count that `read` finds."""

from collections.abc import Iterator, Sequence

from tasks.ask.answerer import NO_MATCH, Match, Query, Rules
from tasks.ask.questions import parse_question, stem
from tasks.reading import read_report
from tasks.records import Report, Source


class Extractor(Rules):
    def score(self, queries: Sequence[Query]) -> Iterator[Match]:
        for query in queries:
            question = parse_question(query.question)
            values = [
                int(figure.value)
                for figure in read_report(Report(Source(""), text=query.passage)).figures
                if (figure.effect, figure.status) == (question.effect, "observed")
                and question.counted in (f"={figure.subject}", *map(stem, (figure.subgroup or "").split(", ")))
                and figure.value is not None
            ]
            yield Match(max(values), "one count" if len(set(values)) == 1 else "several") if values else NO_MATCH
