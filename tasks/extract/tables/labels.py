"""What one header, row label or caption says."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from tasks.extract.link.damage import link_to
from tasks.extract.link.sentence import DAMAGE, CountedSentence
from tasks.extract.tables.spelling import spelled_out, without_initials
from tasks.extract.terms import Term, Terms, find_terms
from tasks.lexicon import fold, words_of_any_language

YEAR = re.compile(r"\b(?:19|20)\d\d\b")
BRACKET = re.compile(r"\(([^()]*)\)")
SCALES = {"thousands": 1_000, "millions": 1_000_000}
LONGEST_LABEL = 150
LONGEST_PLACE = 6
HUMAN = ("people", "households")


@dataclass(frozen=True, slots=True)
class Label:
    text: str = ""
    subject: str | None = None
    effect: str | None = None
    degree: str | None = None
    """The effect that "fully" or "partly" gives to damage that another label names."""
    unit: str | None = None
    scale: int = 1
    groups: tuple[str, ...] = ()
    """What narrows the count: children, major injuries, pucca houses."""
    case_kinds: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    is_casualty: bool = False
    """Its effect is a noun that is said of people: deaths, cases."""
    is_no_count: bool = False
    """A rate, a response, a budget, or two things in one number."""
    is_operation: bool = False
    """It is about the response: targets, relief items, a budget."""
    lists_harm: bool = False
    """It names harm as one of several things: "People affected and assisted"."""
    counts_other: bool = False
    """It names districts, days or something else that is no subject."""
    is_refuge: bool = False
    """It names places of shelter, so the people under it are displaced."""
    is_total: bool = False
    is_step: bool = False
    """New cases, one week's, or a subtotal."""
    is_forecast: bool = False
    is_earlier: bool = False
    year: int | None = None
    is_dated: bool = False
    """It names a day."""

    @property
    def names_measure(self) -> bool:
        return bool(self.subject or self.effect or self.degree or self.case_kinds)

    @property
    def is_bare_total(self) -> bool:
        return self.is_total and not self.unknown and not self.subject


def has_table_word(text: str, name: str) -> bool:
    return not words_of_any_language("tables", name).isdisjoint(re.findall(r"\w+|%", fold(text)))


@lru_cache(maxsize=4096)
def read_label(text: str, language: str) -> Label:
    """A bracket narrows what stands before it ("Affected (families)"), but may not contradict it."""
    text = " ".join(text[:LONGEST_LABEL].split()).strip(" :*")
    outside = _read_phrase(BRACKET.sub(" ", without_initials(text, language)), language)
    for bracket in BRACKET.findall(text):
        inside = _read_phrase(bracket, language)
        is_contradicted = len({outside.effect, inside.effect} - {None, "affected"}) > 1
        # Words in a bracket are mostly a source or a remark.
        narrowed = combined(outside, replace(inside, unknown=(), counts_other=False))
        outside = replace(narrowed, is_no_count=narrowed.is_no_count or is_contradicted)
    return replace(outside, text=text)


def combined(outer: Label, inner: Label) -> Label:
    """The narrower label has the last word: "Dead" under "Affected people", "Families" under "Displaced people"."""
    subjects = {outer.subject, inner.subject} - {None}
    is_damage_to_homes = outer.subject in HUMAN and outer.effect in (None, "affected") and inner.effect is not None
    is_mixed = len(subjects) > 1 and not subjects <= set(HUMAN) and bool(outer.effect) and not is_damage_to_homes
    keeps_effect = inner.effect is None or (
        inner.effect in ("affected", "sick") and outer.effect not in (None, "affected")
    )
    effect = outer.effect if keeps_effect else inner.effect
    is_sheltered = outer.is_refuge and inner.subject in HUMAN
    return Label(
        subject=inner.subject or outer.subject,
        effect=effect or ("displaced" if is_sheltered else None),
        degree=inner.degree or outer.degree,
        unit=inner.unit or outer.unit,
        scale=max(outer.scale, inner.scale),
        groups=(*outer.groups, *inner.groups),
        case_kinds=(*outer.case_kinds, *inner.case_kinds),
        unknown=(*outer.unknown, *inner.unknown),
        is_casualty=outer.is_casualty or inner.is_casualty,
        is_no_count=outer.is_no_count or inner.is_no_count or (is_mixed and not inner.effect),
        is_operation=outer.is_operation or inner.is_operation,
        lists_harm=outer.lists_harm,
        counts_other=inner.counts_other or (outer.counts_other and not inner.subject),
        is_refuge=outer.is_refuge or inner.is_refuge,
        is_total=outer.is_total or inner.is_total,
        is_step=outer.is_step or inner.is_step,
        is_forecast=outer.is_forecast or inner.is_forecast,
        is_earlier=outer.is_earlier or inner.is_earlier,
        year=inner.year or outer.year,
        is_dated=outer.is_dated or inner.is_dated,
    )


def _read_phrase(text: str, language: str) -> Label:
    # In a table "total" says "all of them", not "wholly", and a hyphen joins nothing.
    found = find_terms(spelled_out(text, language), language)
    terms = Terms(term for term in found if not term.has("hyphen") and not _is_total(term))
    nouns = [term for term in terms if term.has("subject", "casualty") or _is_other(term)]
    subjects, effects = _subjects(terms), _effects(terms)
    if not effects and not subjects <= set(HUMAN) and any(term.has("loss") for term in terms):
        effects = {"destroyed"}  # "crop losses"
    degrees = {"destroyed" if term.has("wholly") else "damaged" for term in terms if term.has("wholly", "partly")}
    unit = next((term.meaning.unit for term in terms if term.meaning.unit), None)
    is_money = any(term.has("currency") for term in terms)
    is_loss = is_money and any(term.has("loss") for term in terms)
    is_response = any(term.has("response", "negation") or (is_money and term.has("budget")) for term in terms)
    is_rate, is_operation = has_table_word(text, "not_counts"), has_table_word(text, "operation")
    is_list = any(term.has("and", "comma") for term in terms)
    is_casualty = any(term.has("casualty") for term in terms)
    is_mixed = len(subjects) > 1 or len(effects) > 1 or (is_list and is_casualty and not subjects <= set(HUMAN))
    return Label(
        subject=next(iter(subjects), None),
        effect="damaged" if is_loss else next(iter(effects), None),
        degree="damaged_or_destroyed" if len(degrees) > 1 else next(iter(degrees), None),
        unit=unit,
        scale=_scale(text, terms),
        groups=_groups(terms),
        case_kinds=tuple(term.text.lower() for term in terms if term.has("case_kind") and not term.has("severity")),
        unknown=tuple(term.text.lower() for term in terms if _is_unknown(term)),
        is_casualty=is_casualty,
        is_no_count=is_response or is_rate or is_operation or is_mixed,
        is_operation=is_operation,
        lists_harm=is_list and bool(effects),
        counts_other=bool(nouns) and _counts_other(terms, terms.index(nouns[0])),
        is_refuge=fold(text.strip()) in words_of_any_language("tables", "refuge"),
        is_total=has_table_word(text, "total") and not has_table_word(text, "subtotal"),
        is_step=any(term.has("increment", "period") for term in terms) or has_table_word(text, "subtotal"),
        is_forecast=any(term.has("forecast") for term in terms),
        is_earlier=any(term.has("earlier", "elsewhere") for term in terms) or has_table_word(text, "past"),
        year=max(map(int, YEAR.findall(text)), default=None),
        is_dated=any(term.has("date") for term in terms),
    )


def _scale(text: str, terms: Terms) -> int:
    """What "in thousands" or "(lakh)" multiplies the numbers by."""
    listed = [scale for name, scale in SCALES.items() if has_table_word(text, name)]
    amounts = [str(term.meaning.amount) for term in terms if term.has("multipliers") and not term.has("vague")]
    return max([1, *listed, *map(int, amounts)])


def _is_total(term: Term) -> bool:
    return fold(term.text) in words_of_any_language("tables", "total")


def _is_neutral(term: Term) -> bool:
    return any(fold(term.text) in words_of_any_language("tables", name) for name in ("neutral", "cause", *SCALES))


def _is_other(term: Term) -> bool:
    return term.has("other") and not _is_neutral(term)


def _is_unknown(term: Term) -> bool:
    return term.is_unknown and term.text[0].isalpha() and not _is_neutral(term)


def _counts_other(terms: Terms, index: int) -> bool:
    """The last of a run of nouns is what is counted: "IDP camps" are camps, "community deaths" deaths."""
    if any(_is_unknown(term) and terms.at(i + 1).text in ("of", "for") for i, term in enumerate(terms[:index])):
        return True  # "repair of damaged houses"
    while terms.at(index + 1).has("subject", "casualty") or _is_other(terms.at(index + 1)):
        index += 1
    return not terms[index].has("subject", "casualty")


def _subjects(terms: Terms) -> set[str | None]:
    """Leaving out the first of "household latrines", and the last of "people in shelters"."""
    subjects: set[str | None] = set()
    for index, term in enumerate(terms):
        is_adjunct = bool(subjects) and any(other.has("place_preposition") for other in terms.before(index, 2))
        if term.has("subject") and not terms.at(index + 1).has("subject") and not is_adjunct:
            subjects.add(term.meaning.subject)
    return subjects


def _effects(terms: Terms) -> set[str | None]:
    sentence = CountedSentence(terms, [])
    named = [index for index, term in enumerate(terms) if term.has("effect", "casualty")]
    named = [index for index in named if not _is_said_of_area(terms, index)]
    effects = {link_to(sentence, index, "label").effect for index in named}
    if any(term.meaning.subject == "livestock" for term in terms) and (named and "affected" not in effects):
        return {"dead"} if effects <= {None, "dead", "missing", "destroyed"} else effects
    if "affected" in effects and any(terms.at(index + 1).has("and") for index in named[:-1]):
        return {"affected"}  # "affected or displaced": the wider holds for all
    if len(effects) > 1 and not any(term.has("and", "comma") for term in terms):
        # "Affected people displaced", "lives lost", "refugees injured", "cases died".
        for wider in ("affected", *DAMAGE, "displaced", "sick"):
            effects -= {wider} if len(effects) > 1 else set()
    return effects


def _is_said_of_area(terms: Terms, index: int) -> bool:
    """The "affected" of "population of the affected districts"."""
    start = index - terms.at(index - 1).has("other")
    if terms[index].meaning.effect != "affected" or not (start < index or terms.at(index + 1).has("other")):
        return False
    link = terms.skip(start - 1, "determiner", step=-1)
    return terms.at(link).has("preposition", "out_of") and terms.at(link - 1).has("subject")


def _groups(terms: Terms) -> tuple[str, ...]:
    groups = [
        term.text.lower()
        for term in terms
        if term.has("subgroup", "severity") or any(has_table_word(term.text, name) for name in ("grade", "manner"))
    ]
    for index, term in enumerate(terms):
        following = terms.at(index + 1)
        is_kind_of_subject = _is_unknown(term) and following.has("subject")
        is_kind_of_casualty = _is_other(term) and following.has("casualty")
        if is_kind_of_subject or is_kind_of_casualty:
            groups.append(term.text.lower())
        elif term.has("boundary") and term.has("equivalent") and _is_unknown(following):  # "with disabilities"
            groups.append(f"{term.text} {following.text}".lower())
    return tuple(groups)


def place_name(label: Label) -> str | None:
    """The label, if it reads as one name; "Total Assam" is Assam's."""
    name = " ".join(word for word in label.text.split() if not has_table_word(word, "total"))
    is_name = name[:1].isupper() and not re.search(r"[,;%]|\d\d", name) and len(name.split()) <= LONGEST_PLACE
    is_topic = fold(name) in words_of_any_language("places", "not_places")
    return name if is_name and not is_topic and not label.is_step and not label.is_bare_total else None
