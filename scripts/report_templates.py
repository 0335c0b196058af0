"""Draw a report in each of IFRC's three templates, for the demo and the tests."""

from dataclasses import dataclass, field
from datetime import date
from io import BytesIO
from typing import Any

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

from tasks.vocabulary import Kind, Template

RED = colors.HexColor("#c8102e")
GRID = [("GRID", (0, 0), (-1, -1), 0.5, colors.black), ("VALIGN", (0, 0), (-1, -1), "TOP")]
RESPONSE = "The National Society reached 1,200 affected people with 240 kitchen sets and 480 blankets."
TITLES: dict[Template, dict[Kind, str]] = {
    "bulletin": {"plan": "DREF operation", "update": "DREF operation update", "final": "DREF operation final report"},
    "epoa": {
        "plan": "Emergency Plan of Action (EPoA)",
        "update": "Emergency Plan of Action Operation Update",
        "final": "Emergency Plan of Action Final Report",
    },
    "go": {"plan": "DREF Operation", "update": "DREF Operational Update", "final": "DREF Final Report"},
}


@dataclass(frozen=True)
class Draft:
    template: Template
    code: str
    name: str
    kind: Kind
    published: date
    disaster_date: date
    description: list[Any] = field(default_factory=list)
    """Paragraphs as text, or anything else that reportlab can lay out."""
    affected: str = "-"
    targeted: str = "1,200 people"
    glide: str = "-"


def text(words: str, size: float = 10, font: str = "Helvetica", colour: Any = colors.black) -> Any:
    style = ParagraphStyle("text", fontName=font, fontSize=size, leading=1.2 * size, spaceAfter=10, textColor=colour)
    return Paragraph(words, style)


def heading(words: str, size: float) -> Any:
    return text(words, size, "Helvetica-Bold", RED)


def ruled_table(rows: list[list[str]]) -> Any:
    return Table([[text(cell) for cell in row] for row in rows], style=GRID, spaceAfter=14)


def draw(draft: Draft, **options: Any) -> bytes:
    description = [text(part) if isinstance(part, str) else part for part in draft.description]
    layout = {"bulletin": _bulletin, "epoa": _epoa, "go": _go}[draft.template]
    story = [
        heading(TITLES[draft.template][draft.kind], 20),
        heading(draft.name, 15),
        *layout(draft, description),
        text(RESPONSE),
    ]
    output = BytesIO()
    document = SimpleDocTemplate(
        output, pagesize=A4, leftMargin=36, rightMargin=36, invariant=True, title=draft.name, **options
    )
    document.build(story, onFirstPage=_margins, onLaterPages=_margins)
    return output.getvalue()


def _margins(canvas: Any, document: Any) -> None:
    canvas.setFont("Helvetica", 10)
    canvas.drawString(42, A4[1] - 36, "FICTIONAL REPORT: no such country, no such disaster")
    canvas.drawRightString(A4[0] - 42, 30, f"Page | {document.page}")


def _written(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _bulletin(draft: Draft, description: list[Any]) -> list[Any]:
    return [
        text(
            f"DREF operation n° {draft.code}<br/>GLIDE n° {draft.glide}<br/>{_written(draft.published)}",
            11,
            "Helvetica-Bold",
        ),
        text(f"<b>Summary:</b> CHF 90,000 has been allocated to assist {draft.targeted}."),
        heading("The situation", 16),
        *description,
        heading("Red Cross and Red Crescent action", 16),
    ]


def _epoa(draft: Draft, description: list[Any]) -> list[Any]:
    cover = [
        [f"<b>DREF Operation n°</b> {draft.code}", f"<b>Glide n°:</b> {draft.glide}"],
        [
            f"<b>Date of issue:</b> {_written(draft.published)}",
            f"<b>Date of disaster:</b> {_written(draft.disaster_date)}",
        ],
        [
            f"<b>Number of people affected:</b> {draft.affected}",
            f"<b>Number of people to be assisted:</b> {draft.targeted}",
        ],
    ]
    return [
        ruled_table(cover),
        heading("A. Situation analysis", 14),
        heading("Description of the disaster", 11),
        *description,
        heading("Summary of the current response", 11),
    ]


def _go(draft: Draft, description: list[Any]) -> list[Any]:
    cover = [
        [("Appeal", draft.code), ("Glide Number", draft.glide), ("DREF Published", f"{draft.published:%d-%m-%Y}")],
        [("People Affected", draft.affected), ("People Targeted", draft.targeted), ("Operation Timeframe", "4 months")],
    ]
    return [
        Spacer(0, 30),
        Table([[text(f"{label}:<br/><b>{value}</b>") for label, value in row] for row in cover]),
        PageBreak(),
        heading("Description of the Event", 20),
        heading("Date of event", 13),
        text(f"{draft.disaster_date:%d-%m-%Y}"),
        heading("What happened, where and when?", 13),
        *description[:1],
        heading("Scope and Scale", 13),
        *description[1:],
        heading("Current National Society Actions", 20),
    ]
