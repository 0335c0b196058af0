"""Write the demo's fictional reports and their catalogue: python -m scripts.make_demo_reports"""

import json
from dataclasses import replace
from datetime import date

from impactlake.demo.server import REPORTS
from scripts.report_templates import Draft, draw

FLOOD_OPENING = (
    "On 14 April 2019, after approx. 210 mm of rain in two days, the Placeholder River burst its banks in the "
    "districts of Dummyvale, Mockford and Sampleton. "
    "Markets were closed and the main road to the capital was cut for a week."
)
FLOOD_PLAN = Draft(
    "epoa",
    "MDRXA001",
    "Exampleland: Floods",
    "plan",
    published=date(2019, 4, 19),
    disaster_date=date(2019, 4, 14),
    glide="FL-2019-999001-XAA",
    affected="8,400 people (1,680 households)",
    description=[
        FLOOD_OPENING,
        "As of 17 April, the floods had affected 8,400 people (1,680 households) and killed twelve. "
        "At least 310 houses were destroyed. This is the worst flood since 2004, when 95 people died.",
    ],
)
DRAFTS = [
    Draft(
        "bulletin",
        "MDRXB001",
        "Testonia: Cold wave",
        "final",
        published=date(2010, 6, 7),
        disaster_date=date(2010, 1, 20),
        glide="CW-2010-999002-XBB",
        description=[
            "From 20 January 2010, a cold wave struck Upper Test province, with minus 30 degrees for three weeks. "
            "Four people died and 37 were injured. Herders lost 5,200 goats and 340 cattle.",
            "Some 900 families were cut off by snow until the passes were cleared in March.",
        ],
    ),
    FLOOD_PLAN,
    replace(
        FLOOD_PLAN,
        kind="final",
        published=date(2019, 11, 4),
        affected="9,150 people",
        description=[
            FLOOD_OPENING,
            "The death toll rose from 12 to 17. In all, 9,150 people were affected, of whom 2,300 were displaced.",
            "Of the 860 houses affected, 342 were completely destroyed and 518 partially damaged. "
            "The water also washed away two bridges and flooded 1,250 hectares of farmland.",
            "In Mockford district, 11 people died. Six people drowned in Sampleton district.",
        ],
    ),
    Draft(
        "go",
        "MDRXC001",
        "Fictivia: Cyclone Nemo",
        "plan",
        published=date(2024, 2, 16),
        disaster_date=date(2024, 2, 11),
        affected="46,000 people",
        targeted="5,000 people",
        description=[
            "Cyclone Nemo made landfall in Fable province on 11 February 2024 with winds of 165 km/h. "
            "No deaths were reported, but seven (7) people were hurt.",
            "About 46,000 people were affected. More than 3,100 people are staying in evacuation centres. "
            "Up to 20,000 people could be displaced if the rain goes on.",
        ],
    ),
]
OPERATIONS = {"MDRXA001": ("XAA", "Flood"), "MDRXB001": ("XBB", "Cold Wave"), "MDRXC001": ("XCC", "Cyclone")}
PCODES = """Location,Admin Level,P-Code,Name,Parent P-Code
XAA,1,XA01,Specimen,XAA
XAA,2,XA0101,Dummyvale,XA01
XAA,2,XA0102,Mockford,XA01
XAA,2,XA0103,Sampleton,XA01
XBB,1,XB01,Upper Test,XBB
XCC,1,XC01,Fable,XCC
"""
TYPES = {"plan": "DREF Operation", "final": "DREF Operation Final Report"}
FIRST_EVENT = 9000
FLOOD_REPORT = {"event": FIRST_EVENT + 1, "status": 9, "countries_details": [{"iso3": "XAA"}]}
FIELD_REPORTS = [
    FLOOD_REPORT | {"id": 1, "report_date": "2019-04-15T09:00:00Z", "num_dead": 9, "num_affected": 0},
    FLOOD_REPORT | {"id": 2, "report_date": "2019-04-18T09:00:00Z", "num_dead": 12, "gov_num_affected": 10_000},
]
DREF_STAGES = [
    {
        "id": "Dref-1",
        "appeal_id": "MDRXC001",
        "stage": "Application",
        "appeal_type": "DREF",
        "country_iso3": "XCC",
        "modified_at": "2024-02-16T09:00:00Z",
        "people_affected": 46_000,
        "people_targeted": 5000,
    }
]


def demo_files() -> dict[str, bytes]:
    files, appeals = {}, {}
    documents: list[dict[str, object]] = []
    for draft in DRAFTS:
        iso3, hazard = OPERATIONS[draft.code]
        appeal_id = list(OPERATIONS).index(draft.code) + 1
        file_name = f"{draft.code}-{draft.kind}.pdf"
        files[file_name] = draw(draft)
        appeals[draft.code] = {
            "id": str(appeal_id),
            "code": draft.code,
            "name": draft.name,
            "atype": 0,
            "dtype": {"name": hazard},
            "country": {"name": draft.name.partition(":")[0], "iso3": iso3},
            "event": FIRST_EVENT + appeal_id,
        }
        documents.append(
            {
                "id": len(documents) + 1,
                "appeal": {"id": appeal_id, "code": draft.code},
                "type": TYPES[draft.kind],
                "name": f"{draft.name} ({draft.code})",
                "created_at": f"{draft.published}T00:00:00Z",
                "document_url": f"/{file_name}",
            }
        )
    catalogue: dict[str, object] = {"appeals": list(appeals.values()), "documents": documents}
    catalogue |= {"field_reports": FIELD_REPORTS, "dref_stages": DREF_STAGES}
    return (
        files | {"pcodes.csv": PCODES.encode()} | {"catalogue.json": json.dumps(catalogue, indent=2).encode() + b"\n"}
    )


if __name__ == "__main__":
    for name, data in demo_files().items():
        (REPORTS / name).write_bytes(data)
