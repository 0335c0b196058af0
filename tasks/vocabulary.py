"""The names that the tables use; docs/tables.md gives their meanings."""

from typing import Literal

Kind = Literal["plan", "update", "final"]
Template = Literal["bulletin", "epoa", "go"]
Origin = Literal["text", "table", "cover"]
Qualifier = Literal["exact", "about", "at_least", "at_most", "range", "vague"]
FigureStatus = Literal["observed", "forecast", "earlier"]
Precision = Literal["day", "month", "year"]
Scope = Literal["total", "part"]

HUMAN_EFFECTS = ("dead", "missing", "injured", "sick", "displaced", "evacuated", "homeless", "isolated", "affected")
MATERIAL_EFFECTS = ("destroyed", "damaged", "damaged_or_destroyed", "affected")

EFFECTS: dict[str, tuple[str, ...]] = {
    "people": HUMAN_EFFECTS,
    "households": HUMAN_EFFECTS,
    "houses": MATERIAL_EFFECTS,
    "schools": MATERIAL_EFFECTS,
    "health_facilities": MATERIAL_EFFECTS,
    "buildings": MATERIAL_EFFECTS,
    "businesses": MATERIAL_EFFECTS,
    "bridges": MATERIAL_EFFECTS,
    "water_sanitation": MATERIAL_EFFECTS,
    "vehicles": MATERIAL_EFFECTS,
    "roads": MATERIAL_EFFECTS,
    "crops": MATERIAL_EFFECTS,
    "livestock": ("dead", "affected"),
    "money": ("damaged",),
}
