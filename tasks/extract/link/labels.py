"""A number that follows the name of what it counts: "Houses destroyed: 140", "the death toll rose to 48"."""

from dataclasses import replace

from tasks.extract.counts import Count
from tasks.extract.link.damage import link_to
from tasks.extract.link.sentence import REACH, CountedSentence, Impact, fitted

LONGEST_LABEL = 8


def labelled(sentence: CountedSentence, count: Count) -> Impact | None:
    terms = sentence.terms
    indexes = _label(sentence, count)
    label = [terms[index] for index in indexes]
    effect = next((i for i in reversed(indexes) if terms[i].has("effect", "casualty")), None)
    if effect is None or any(term.has("response") and not term.has("link") for term in label):
        return None
    nouns = [term for term in label if term.has("subject", "other", "casualty")]
    if count.is_bare and nouns and nouns[0].has("other"):
        return None  # "affected districts: 5"
    subject = count.subject or next((term.meaning.subject for term in nouns if term.has("subject")), "people")
    if count.is_bare:
        count = replace(
            count,
            unit=next((term.meaning.unit for term in label if term.meaning.unit), count.unit),
            subgroup=[term.text.lower() for term in label if term.has("subgroup", "case_kind")],
        )
    is_increment = any(term.has("increment") for term in label)
    return fitted(count, subject, link_to(sentence, effect, "label"), is_increment)


def _label(sentence: CountedSentence, count: Count) -> range:
    terms = sentence.terms
    link = next(
        (i for i in range(max(sentence.lead_in(count.index), 0), count.index) if terms[i].has("link", "to")), None
    )
    if link is None:
        return range(0)
    if not terms[link].text[0].isalpha():  # a colon or a dash
        start = link
        while start > link - LONGEST_LABEL and start - 1 not in sentence.ending_at:
            if terms.at(start - 1).has("boundary", "comma", "colon", "open"):
                break
            start -= 1
        return range(start, link)
    for start in range(link - 1, max(link - REACH // 2, -1), -1):
        if terms[start].has("toll"):
            ends = (i for i in range(start + 1, link) if terms[i].has("preposition", "change"))
            return range(start, next(ends, link))
        earlier = sentence.starting_at.get(start)
        if terms[start].text == ";" or (earlier and not earlier.is_other):
            break
    # "Deaths rose to 48", "the affected population was estimated at 4,000"
    verb = terms.skip(link - 1, "name", "from", "by", step=-1)
    end = terms.skip(verb - 1, "auxiliary", "be", step=-1) + 1
    is_linked = terms.at(verb).has("change", "qualifier") and end - 1 not in sentence.ending_at
    return range(max(end - 2, 0), end) if is_linked else range(0)
