"""What a number in a table counts, from all the labels that bear on it."""

from dataclasses import dataclass, replace
from functools import reduce

from tasks.extract.counts import Count
from tasks.extract.link.sentence import BODILY, DAMAGE, Link, fitted
from tasks.extract.tables.labels import HUMAN, Label, combined, has_table_word
from tasks.extract.terms import Quantity
from tasks.vocabulary import EFFECTS, HUMAN_EFFECTS

AREA_UNITS = ("ha", "acre")
UNITS = {"crops": (*AREA_UNITS, "tonne"), "roads": ("km",)}


@dataclass(frozen=True, slots=True)
class Measure:
    subject: str
    effect: str
    unit: str | None
    """None for an area or a length that is given without its unit."""
    label: Label
    """All the labels in one."""
    is_inferred: bool
    """Whether its own row and column leave part of it unsaid."""


def measure_of(labels: list[Label], context: list[Label]) -> Measure | None:
    """`labels` go from the widest to the narrowest. `context` only fills in what they leave out."""
    label = reduce(combined, labels, Label())
    text = " ".join(part.text for part in labels)
    if label.is_no_count or label.counts_other or not (label.names_measure or label.unit or label.is_total or context):
        return None
    stated, label = label, _completed(label, text, context)
    subject, effect, unit = label.subject, label.effect, label.unit
    is_inferred = (subject, effect) != (stated.subject, stated.effect)
    if unit and unit.isupper():
        groups = (*label.groups, subject) if subject else label.groups
        is_loss = effect in DAMAGE
        return Measure("money", "damaged", unit, replace(label, groups=groups), is_inferred) if is_loss else None
    effect = effect or ("sick" if label.case_kinds and not label.unknown else None)
    if not subject and effect in HUMAN_EFFECTS and not unit and not _may_name_a_thing(labels, effect, text):
        subject = "people"
    if not subject and unit in AREA_UNITS and not (effect == "affected" and has_table_word(text, "extent")):
        subject, is_inferred = "crops", True  # but a "flooded area" is any land
    if (label.degree and effect != "destroyed") or label.degree == "damaged":
        is_graded = effect in DAMAGE or (effect in (None, "affected") and subject not in HUMAN)
        effect = label.degree if is_graded else effect
    impact = fitted(Count(Quantity(None), 0, 0), subject, Link(0, effect, "label"))
    if not impact or (unit and unit not in UNITS.get(impact.subject, ())):
        return None
    is_extent = impact.subject in UNITS and has_table_word(text, "extent")
    if impact.subject == "crops" and not (unit or is_extent):
        return None
    return Measure(impact.subject, impact.effect, unit or (None if is_extent else "count"), label, is_inferred)


def _may_name_a_thing(labels: list[Label], effect: str | None, text: str) -> bool:
    """ "Affected" alone is said of people, but not "pylons affected" or "area affected". "Dengue cases" is."""
    if any(label.unknown and (label.effect or effect == "affected") and not label.is_casualty for label in labels):
        return True  # also "Woredas" under "Affected"
    return has_table_word(text, "extent") and not any(label.is_casualty for label in labels)


def _completed(label: Label, text: str, context: list[Label]) -> Label:
    for outer in reversed(context):
        if outer.is_no_count or outer.counts_other or label.unknown:
            continue
        takes_subject = not label.subject and (not label.names_measure or _can_befall(label, outer.subject))
        if not label.effect and not label.case_kinds and not has_table_word(text, "stock"):
            label = replace(label, effect=outer.effect, degree=label.degree or outer.degree)
        if takes_subject:
            label = replace(label, subject=outer.subject, unit=label.unit or outer.unit)
        label = replace(label, scale=max(label.scale, outer.scale))
    return label


def _can_befall(label: Label, subject: str | None) -> bool:
    """Under a caption on houses or families, "Destroyed" and "Displaced" are said of them, but "Deaths" is not."""
    if label.effect in DAMAGE or label.degree:
        return subject not in HUMAN
    if label.effect in BODILY:
        return subject == "livestock"
    return not label.is_casualty and label.effect in EFFECTS.get(subject or "", ())
