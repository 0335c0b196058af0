"""Whether a figure is stated for the whole event or for a part, and for which place."""

from dataclasses import replace

from tasks.extract.link.sentence import Impact
from tasks.extract.places import Place, is_country
from tasks.extract.terms import Terms
from tasks.records import Mention

NEARBY = 12


def is_part(terms: Terms, impact: Impact) -> bool:
    """As far as the sentence shows: a share, a group, or the new cases of one day or week."""
    count = impact.count
    # Suspected cases are an outbreak's headline count; the confirmed ones are among them.
    if impact.is_share or any(not group.startswith(("suspect", "sospech")) for group in count.subgroup):
        return True
    around = terms[max(count.index - 2, 0) : count.end + 1]
    if any(term.has("total") for term in around):
        return False
    # "Killed 5 and injured another 20" adds no one to the injured.
    is_step = any(term.has("increment") for term in terms[count.index : count.end]) or (
        terms.at(count.index - 1).has("increment")
        and impact.count.subject is not None
        and impact.count.named_effect is not None
    )
    return is_step or any(term.has("period") for term in terms[max(count.index - NEARBY, 0) : count.end + NEARBY // 2])


def place_of(terms: Terms, impact: Impact, places: list[Place]) -> Place | None:
    """The place that labels the count, follows it, or opens the sentence."""
    count = impact.count
    start = terms[count.index].start
    before = [place for place in places if place.end <= start]
    label_end = terms.at(terms.skip(count.index - 1, "qualifier", "open", "colon", "hyphen", step=-1)).end
    if before and before[-1].end == label_end < terms.at(count.index - 1).end:
        return before[-1]
    introduced = {place.introduced_at: place for place in places}
    for index in range(count.end, min(count.end + NEARBY, len(terms))):
        term = terms[index]
        if term.start in introduced:
            following = introduced[term.start]
            is_one_of_several = any(0 < place.start - following.end <= len(", and ") for place in places)
            is_item = terms.at(terms.skip(index + 2, "and", "comma")).has("number")
            return following if is_item or not is_one_of_several else None
        if term.has("boundary", "part_of") or (term.has("and", "comma") and index > impact.link.index):
            break
    # "In Ban district, 40 houses…" and "Ban: 40 houses…"
    clause_start = max((term.end for term in terms[: count.index] if term.text in (";", "while", "whereas")), default=0)
    opening = [place for place in before if place.start >= clause_start]
    if len(opening) == 1 and (opening[0].introduced_at or opening[0].start) <= clause_start + 2:
        return opening[0]
    return None


def with_local_figures_as_parts(mentions: list[Mention]) -> list[Mention]:
    """A place's figure is the event's total only if the report counts nowhere else."""
    observed = [mention for mention in mentions if mention.status == "observed"]
    places = {mention.place for mention in observed if mention.place}
    largest: dict[tuple[str, str], float] = {}
    for mention in observed:
        key = mention.subject, mention.effect
        largest[key] = max(largest.get(key, 0), mention.value or 0)
    several_countries = sum(map(is_country, places)) > 1

    def is_local(mention: Mention) -> bool:
        if not mention.place or (is_country(mention.place) and not several_countries):
            return False
        return len(places) > 1 or (mention.value or 0) < largest.get((mention.subject, mention.effect), 0)

    return [replace(mention, scope="part") if is_local(mention) else mention for mention in mentions]
