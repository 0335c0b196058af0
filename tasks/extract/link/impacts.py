"""Give each count its subject and effect, by the most binding link that fits."""

from collections.abc import Iterator

from tasks.extract.counts import Count
from tasks.extract.link.damage import link_to, with_own_degree
from tasks.extract.link.labels import labelled
from tasks.extract.link.neighbours import Earlier, broken_down, implied_subject, is_share_of_earlier, restated
from tasks.extract.link.sentence import BODILY, REACH, CountedSentence, Impact, Link, fitted
from tasks.extract.link.verbs import verb_after, verb_before
from tasks.extract.terms import Terms

REMEMBERED_COUNTS = 6
CASUALTIES = ("dead", "injured", "missing")


def find_impacts(terms: Terms, counts: list[Count]) -> list[Impact]:
    sentence = CountedSentence(terms, counts)
    found: Earlier = []
    for count in counts:
        found.append((count, None if count.is_other else _impact(sentence, count, found[-REMEMBERED_COUNTS:])))
    return [impact for _, impact in found if impact]


def _impact(sentence: CountedSentence, count: Count, earlier: Earlier) -> Impact | None:
    if count.subject == "money":
        return _loss(sentence.terms, count)
    if count.is_bare and (impact := labelled(sentence, count)):
        return impact
    is_share = is_share_of_earlier(sentence, count, earlier)
    restatement = restated(sentence, count, earlier)
    for link in _links(sentence, count):
        if restatement and link.way not in ("noun", "verb"):
            break
        if link.effect is None:
            return None
        subject = count.subject or implied_subject(count, link, earlier, is_share)
        if impact := fitted(count, subject, with_own_degree(sentence.terms, count, link), is_share):
            return impact
    return restatement or labelled(sentence, count) or broken_down(sentence, count, earlier, is_share)


def _links(sentence: CountedSentence, count: Count) -> Iterator[Link]:
    before, after = verb_before(sentence, count), verb_after(sentence, count)
    direct = [link for link in (before, after) if link and link.way == "verb"]
    if named := count.named_effect:
        own = link_to(sentence, sentence.terms.index(named, count.index), "noun")
        if own.effect == "sick":
            # "3 patients died", "5 cases recovered"; but treated cases are still cases.
            yield from (link for link in direct if link.effect not in (None, "affected", "isolated", "displaced"))
            yield from (link for link in direct if sentence.terms[link.index].has("no_longer_sick"))
        elif own.effect not in CASUALTIES:
            # "200 refugees were injured", "reached 2,500 affected people".
            yield from (link for link in direct if link.effect in (None, *BODILY) or named.has("casualty"))
            yield from [before] if before and before.effect is None and not direct else []
        yield own
    elif count.noun and count.noun.has("unspecified_casualty") and count.quantity.value == 0:
        yield Link(count.end - 1, "dead", "distant")
    yield from direct
    yield from (link for link in (before, after) if link)


def _loss(terms: Terms, count: Count) -> Impact | None:
    nearby = range(max(count.index - REACH // 2, 0), min(count.end + REACH // 4, len(terms)))
    loss = next((index for index in nearby if terms[index].has("loss")), None)
    if loss is None or any(terms[index].has("budget") for index in nearby):
        return None
    return fitted(count, "money", Link(loss, "damaged", "distant"))
