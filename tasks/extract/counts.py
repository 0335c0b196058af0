"""What each number counts: the noun phrase that it heads."""

from dataclasses import dataclass, field

from tasks.extract.numbers import ARTICLE
from tasks.extract.terms import Quantity, Term, Terms

MOST_MODIFIERS = 5
ENDS_PHRASE = ("boundary", "number", "preposition", "be", "relative", "open", "close", "colon", "part_of", "date")
GROUP_KINDS = ("case_kind", "severity")
VICTIM_REACH = 20
DENIAL_REACH = 7


@dataclass(slots=True)
class Count:
    quantity: Quantity
    index: int
    """Of the number, among the sentence's terms."""
    end: int
    """The index after the phrase."""
    subject: str | None = None
    unit: str = "count"
    subgroup: list[str] = field(default_factory=list)
    noun: Term | None = None
    named_effect: Term | None = None
    """An effect inside the phrase: "deaths", or the "damaged" of "40 damaged houses"."""
    is_other: bool = False
    """It counts districts, days or something else that is no subject."""

    @property
    def is_bare(self) -> bool:
        return self.subject is None and not self.is_other


def find_counts(terms: Terms) -> list[Count]:
    counts: list[Count] = []
    for index, term in enumerate(terms):
        if index < (counts[-1].end if counts else 0):
            continue
        if term.has("definite"):
            count = _phrase(terms, Count(Quantity(1), index, index + 1))
            if count.subgroup and _is_one_victim(terms, count):
                term.meaning, term.quantity = ARTICLE, count.quantity
                counts.append(count)
        elif term.quantity:
            count = _phrase(terms, Count(term.quantity, index, index + 1))
            if not term.has("article") or _is_counting_article(terms, count) or _is_one_victim(terms, count):
                counts.append(count)
            else:
                term.quantity = None
    return counts


def _phrase(terms: Terms, count: Count) -> Count:
    # "500+ homes", "(3) cases"
    in_brackets = terms.at(count.index - 1).has("open") and terms.at(count.end).has("close")
    in_brackets = in_brackets and not terms.at(count.index - 2).has("subject", "casualty")
    index = count.end + (
        terms.at(count.end).text == "+" or (in_brackets and terms.at(count.end + 1).has("casualty", "subject"))
    )
    if terms[count.index].has("nobody"):
        count.subject = "people"
        return count
    if terms.at(index).has("of_which") and not terms.at(index + 1).has("number", "qualifier", "subject", "casualty"):
        count.end = index + 1  # "14 of whom died"
        return count
    currency = next(
        (t for t in (terms.at(count.index - 1), terms.at(_past_of(terms, index))) if t.has("currency")), None
    )
    if currency:
        count.subject, count.unit = "money", str(currency.meaning.unit)
        return count
    if terms.at(index).has("out_of", "of") and terms.at(index + 1).quantity and not terms[index + 1].has("article"):
        return _share_of(terms, count, index + 1)
    # "Thousands of", "2 millions de"; but "3 of the houses" too.
    index = terms.skip(index, "of", "out_of") if not terms[count.index].has("article") else index
    if terms.at(index).has("unit"):
        return _measure(terms, count, index)
    return _noun(terms, count, index)


def _past_of(terms: Terms, index: int) -> int:
    return index + terms.at(index).has("of")


def _share_of(terms: Terms, count: Count, whole_index: int) -> Count:
    """ "28 of the 950 houses" counts houses; "one out of five children" is a rate."""
    whole = _phrase(terms, Count(count.quantity, whole_index, whole_index + 1))
    count.end, count.subject, count.unit = whole.end, whole.subject, whole.unit
    count.is_other = whole.is_other or terms[whole_index].text in ("ten", "10", "five", "four", "three")
    count.subject = None if count.is_other else count.subject
    return count


def _measure(terms: Terms, count: Count, index: int) -> Count:
    unit = str(terms[index].meaning.unit)
    count.unit, count.end = unit, index + 1
    wanted = "roads" if unit == "km" else "crops"
    if terms.at(count.end).has("open"):  # the same in another unit
        closing = next((i for i in range(count.end, count.end + 6) if terms.at(i).has("close")), index)
        count.end = closing + 1
    if terms.at(count.end).has("of", "out_of", "subject"):
        start = terms.skip(count.end, "of", "out_of")
        measured = _noun(terms, Count(count.quantity, index, start), start)
        if measured.subject == wanted:
            count.subject, count.end, count.named_effect = wanted, measured.end, measured.named_effect
            return count
        # "Hectares of land" are farmland, but not "of forest".
        count.is_other = measured.subject is not None or terms.at(measured.end - 1).has("other")
        count.end = measured.end
    # An area that was harmed is farmland unless the text says otherwise; a length or weight is not.
    count.is_other = count.is_other or unit in ("km", "tonne")
    count.subject = None if count.is_other else wanted
    return count


def _noun(terms: Terms, count: Count, start: int) -> Count:
    effect = None
    kinds: list[str] = []
    index = start
    while index < start + MOST_MODIFIERS + len(kinds) * 2:
        term, following = terms.at(index), terms.at(index + 1)
        if age := _age_length(terms, index):
            index, start = index + age, start + age
            continue
        if following.has("hyphen") and following.start == term.end and terms.at(index + 2).start == following.end:
            index, start = index + 2, start + 2  # the first half of "flood-affected" or "water-borne"
            continue
        is_attribute = following.has("subject", "casualty") and term.text.isalpha() and term.text[-1] != "s"
        if term.has("other") and not is_attribute:  # "34 community deaths"
            count.is_other, count.end = True, index + 1
            return count
        if term.has("others") and not following.has("subject", "casualty") and not following.is_unknown:
            count.end = index + 1  # "20 others" is as bare as "20"
            return count
        if term.has("subject", "casualty", "unspecified_casualty"):
            count.named_effect, count.subgroup = effect, kinds
            return _head(terms, count, index)
        if term.has(*GROUP_KINDS):
            kinds.append(term.text.lower())
        elif term.has("effect"):
            effect = term
        elif term.has("and", "comma"):
            if not (following.has(*GROUP_KINDS, "effect", "partly", "wholly", "and") and (kinds or effect)):
                break
        elif term.has("classifier") or (term.has("name", "hyphen") and index > start):
            pass  # "600 head of cattle", "40 COVID-19 cases"
        elif term.has(*ENDS_PHRASE, "toll", "response", "year", "name") or not term.text[0].isalpha():
            break
        elif term.is_unknown and term.text.islower() and term.text.endswith("s") and not _is_modifier(terms, index):
            count.is_other, count.end = True, index + 1
            return count
        index += 1
    if terms.at(start).is_unknown and terms.at(start).text.isalpha():
        count.is_other, count.end = True, start + 1
    return count


def _is_modifier(terms: Terms, index: int) -> bool:
    """A word in -s is the counted noun, except in "measles cases" and "virus disease cases"."""
    return terms.at(index + 1).has("casualty", "subject") or terms[index].text.endswith(("us", "is", "ss"))


def _age_length(terms: Terms, index: int) -> int:
    """The number of terms in "4-year-old", or 0."""
    if not terms.at(index).has("number"):
        return 0
    unit = terms.skip(index + 1, "hyphen")
    return unit + 1 - index if terms.at(unit).has("age") else 0


def _head(terms: Terms, count: Count, index: int) -> Count:
    """The last of a run of nouns is the head: "other houses", "refugee families", "cattle deaths"."""
    if any(terms.at(count.index + 1 + step).has("age") for step in (0, 1)):
        count.is_other = True
        return count
    while (term := terms.at(index)).has("subject", "casualty", "unspecified_casualty"):
        if term.has("subject"):
            count.subject, count.noun = term.meaning.subject, term
            count.subgroup += [term.text.lower()] if term.has("subgroup") else []
        else:
            count.subject, count.noun = count.subject or "people", count.noun or term
            count.named_effect = term if term.has("casualty") else None
        index += 1
        if term.has("subject") and term.text.endswith("s") and not terms.at(index).has("casualty"):
            break
    # In French and Spanish the kind follows its noun: "cas suspects".
    while count.named_effect and terms.at(index).has(*GROUP_KINDS) and not terms.at(index).has("auxiliary"):
        count.subgroup.append(terms[index].text.lower())
        index += 1
    count.end = index
    following = terms.at(index)
    is_attribute = following.has("other") and not terms[index - 1].text.endswith(("s", "people", "children"))
    if is_attribute or (following.has("per") and terms.at(index + 1).has("name", "number", "other")):
        count.subject, count.is_other = None, True
    return count


def _is_counting_article(terms: Terms, count: Count) -> bool:
    """ "A child drowned" and "no deaths" may count; "a death toll" and "a population of" never do."""
    article, noun, following = terms[count.index], count.noun, terms.at(count.end)
    if article.has("nobody"):
        return True
    if article.has("none") and not noun:
        # "No injured" and "no reports of injuries".
        return any(term.has("casualty", "effect") for term in terms[count.index : count.index + DENIAL_REACH])
    if not noun or count.is_other:
        return False
    if article.has("none"):
        return True
    return (
        (not noun.text.endswith("s") or noun.has("casualty"))
        and not noun.has("toll", "collective")
        and count.subject not in ("crops", "roads", "livestock")
        and not following.has("hyphen")
    )


def _is_one_victim(terms: Terms, count: Count) -> bool:
    """ "Killed a blacksmith" and "the mayor of Ban was shot dead": no list has every calling, so the verb shows it."""
    noun = count.noun
    if count.quantity.value != 1 or (noun and (count.subject != "people" or not _is_singular(noun))):
        return False
    before = terms.at(count.index - 1)
    if before.has("preposition"):
        return False
    return before.meaning.effect in ("dead", "injured") or _is_harmed_later(terms, count.index)


def _is_singular(noun: Term) -> bool:
    return not (noun.text.endswith(("s", "men")) or noun.has("toll", "collective"))


def _is_harmed_later(terms: Terms, index: int) -> bool:
    """Whether the next thing that happens, with no count between, is "was killed", "died" or the like."""
    for at in range(index + 1, index + VICTIM_REACH):
        term = terms.at(at)
        if term.has("effect"):
            is_passive = terms.at(terms.skip(at - 1, "auxiliary", step=-1)).has("be")
            return term.meaning.effect in ("dead", "injured") and (is_passive or not term.has("verb"))
        if term.quantity and not term.has("article") and not terms.at(at - 1).has("and"):
            break
    return False
