"""What a count takes over from those before it, where the sentence does not repeat the words."""

from dataclasses import replace

from tasks.extract.counts import Count
from tasks.extract.link.damage import own_degree, with_own_degree
from tasks.extract.link.sentence import BODILY, DAMAGE, REACH, CountedSentence, Impact, Link, fitted
from tasks.extract.terms import Terms

Earlier = list[tuple[Count, Impact | None]]
"""The last few counts, in order, each with the impact that it was found to be."""


def implied_subject(count: Count, link: Link, earlier: Earlier, is_share: bool) -> str | None:
    """A bare number counts what the last count did ("950 houses, 28 destroyed"), or else people."""
    subjects = [(other, impact.subject if impact else other.subject) for other, impact in earlier]
    last, subject = next(((other, subject) for other, subject in reversed(subjects) if subject), (count, None))
    follows_other = bool(earlier) and earlier[-1][0].is_other
    if link.effect in BODILY:
        return "livestock" if subject == "livestock" and link.effect == "dead" else "people"
    if link.effect in (*DAMAGE, "affected") and follows_other and (is_share or not subject):
        return None  # "20 districts, of which 5 were affected"
    if link.effect in DAMAGE:
        return subject
    fits_inside = (count.quantity.value or 0) <= (last.quantity.value or 0)
    if subject == "households":
        return subject if is_share and fits_inside else "people"
    return subject if subject and link.effect == "affected" else "people"


def is_share_of_earlier(sentence: CountedSentence, count: Count, earlier: Earlier) -> bool:
    """After "including" or "of which", up to the end of that list."""
    terms = sentence.terms
    if terms.at(count.index + 1).has("out_of", "of_which"):
        return True
    last, impact = earlier[-1] if earlier else (None, None)
    between = terms.before(count.index, min(REACH, count.index - (last.end if last else 0)))
    if any(term.has("part_of") for term in between):
        return True
    return bool(impact and impact.is_share and not any(term.has("boundary", "close", "be") for term in between))


def restated(sentence: CountedSentence, count: Count, earlier: Earlier) -> Impact | None:
    """The same people, counted the other way: "10,560 people (2,112 families)"."""
    previous = earlier[-1][1] if earlier else None
    if not previous or {count.subject, previous.subject} != {"people", "households"}:
        return None
    terms, lead_in = sentence.terms, sentence.lead_in(count.index)
    between = terms[previous.count.end : count.index]
    in_brackets = terms.at(lead_in).has("comma") and terms.at(count.end).has("close")
    if len(between) > REACH // 4 or any(term.has("response") for term in between):
        return None
    if terms.at(lead_in).has("open", "equivalent") or in_brackets:
        return fitted(count, count.subject, replace(previous.link, effect=previous.effect), previous.is_share)
    return None


def broken_down(sentence: CountedSentence, count: Count, earlier: Earlier, is_share: bool) -> Impact | None:
    """A part of the count before: "31 dead, including 5 children", "92 cases (68 in Ban and 24 in Sud)"."""
    terms = sentence.terms
    counted = [(other, impact) for other, impact in earlier if not other.is_other]
    previous = counted[-1][1] if counted else None
    if not previous:
        return None
    between = terms[previous.count.end : count.index]
    if len(between) > REACH // 2 or any(term.has("response") for term in between):
        return None
    degree = own_degree(terms, count)
    if count.is_bare:
        fits = bool(degree) or _is_placed(sentence, count)
        if not degree:
            previous = _whole(counted, count) or previous
        kinds = [degree.text.lower()] if degree and degree.has("case_kind", "severity", "subgroup") else []
        count = replace(count, unit=previous.count.unit, subgroup=kinds)
    else:
        before = terms.at(sentence.lead_in(count.index))
        is_listed = before.has("open", "and", "comma", "colon") or before.text == ";"
        fits = (is_share or (is_listed and count.subject == previous.subject)) and not _has_own_verb(terms, count)
    link = with_own_degree(terms, count, Link(previous.link.index, previous.effect, "inherited"))
    return fitted(count, count.subject or previous.subject, link, is_share=True) if fits else None


def _whole(counted: Earlier, count: Count) -> Impact | None:
    """In "36 cases, including 4 deaths, in Ban (15)", 15 is too many to be some of the deaths."""
    impacts = [impact for _, impact in reversed(counted) if impact]
    if impacts[0].link.way == "inherited":
        return impacts[0]
    return next((i for i in impacts if (i.count.quantity.value or 0) >= (count.quantity.value or 0)), None)


def _is_placed(sentence: CountedSentence, count: Count) -> bool:
    """ "68 in Ban", "Ban (68)", "Ban: 68"."""
    terms = sentence.terms
    after, name = terms.at(count.end), terms.at(terms.skip(count.end + 1, "determiner"))
    if after.has("place_preposition") and name.text[:1].isupper() and not name.has("month"):
        return not _has_own_verb(terms, count)
    label = terms.at(terms.skip(count.index - 1, "open", "colon", "sample_size", step=-1))
    is_closed = after.has("close", "comma", "and") or after.text in (".", ";", "")
    return is_closed and label.is_unknown and label.text.istitle()


def _has_own_verb(terms: Terms, count: Count) -> bool:
    """Whether the clause goes on to say something else of it: "5 children are out of school"."""
    if not terms.at(count.end).has("comma", "and", "close", "open", "boundary", "preposition", "label"):
        return terms.at(count.end).text != "."
    for term in terms[count.end : count.end + REACH // 4]:
        if term.has("comma", "and", "close", "boundary", "number"):
            break
        if term.has("be"):
            return True
    return False
