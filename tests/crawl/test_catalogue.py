from datetime import date

import pytest

from tasks.crawl.catalogue import list_catalogue
from tasks.crawl.go_api import GoApi
from tasks.crawl.http import open_session
from tasks.errors import ImpactlakeError
from tasks.settings import Selection, Settings


def catalogue(go, user_agent="impactlake/test", **selection):
    with open_session(Settings(api_url=go.api_url, user_agent=user_agent)) as session:
        return list_catalogue(GoApi(session, go.api_url), Selection(**selection))


def codes(listed):
    return sorted(source.appeal_code for source in listed.sources)


def test_unstable_pages_lose_and_repeat_nothing(go):
    for number in range(30):
        for _ in range(3):
            go.add_document(f"MDRXA{number:03}", b"")
    listed = catalogue(go)
    assert sorted(source.url for source in listed.sources) == sorted(row["document_url"] for row in go.documents)
    assert listed.warnings == []


def test_documents_are_found_by_id_and_take_the_appeals_country(go):
    go.add_appeal("MDRXA001", iso3="XAA")
    go.add_appeal("MDRXB001", iso3="XBB")
    go.add_document("MDRXA001", b"")
    go.add_document("MDRXB001", b"")
    listed = catalogue(go, countries=("XBB",))
    assert codes(listed) == ["MDRXB001"]
    assert [appeal.iso3 for appeal in listed.appeals] == ["XBB"]


def test_one_unknown_id_costs_only_that_appeal(go):
    for number in range(5):
        go.add_document(f"MDRXA00{number}", b"")
    go.deleted_ids.add(go.appeals[2]["id"])
    listed = catalogue(go)
    assert codes(listed) == ["MDRXA000", "MDRXA001", "MDRXA003", "MDRXA004"]
    assert listed.warnings == ["GO refused to list the documents of MDRXA002"]


@pytest.mark.parametrize(
    ("document_type", "label", "kinds"),
    [
        ("DREF Operation", None, ["plan"]),
        ("Emergency Appeal", None, ["plan"]),
        ("Operations Update", None, ["update"]),
        ("DREF Operation Final Report", "MDRXA001do", ["final"]),
        ("Donor response", None, []),
        ("DREF/EAP Summary", None, []),
        (None, "MDRXA001dfr", ["final"]),
        (None, "MDRXA001du2", ["update"]),
        (None, None, [None]),
        (None, "Financial statement", []),
    ],
)
def test_only_plans_updates_and_final_reports_are_kept(go, document_type, label, kinds):
    go.add_document("MDRXA001", b"", document_type, description=label)
    assert [source.kind for source in catalogue(go).sources] == kinds


def test_emergency_appeals_are_kept_and_early_action_protocols_are_not(go):
    go.add_appeal("MDRXA001", atype=1)
    go.add_appeal("MDRXA002", name="Exampleland: Floods EAP")
    go.add_appeal("MDRXA003", atype=3)
    for appeal in go.appeals:
        go.add_document(appeal["code"], b"")
    assert codes(catalogue(go)) == ["MDRXA001"]


def test_a_hand_upload_has_its_address_in_another_field(go):
    go.add_document("MDRXA001", b"", document_url="", document=f"{go.origin}/upload.pdf")
    assert [source.url for source in catalogue(go).sources] == [f"{go.origin}/upload.pdf"]


def test_since_keeps_that_day_and_later(go):
    for day in (1, 2, 3):
        go.add_document(f"MDRXA00{day}", b"", published=f"2020-05-0{day}")
    assert codes(catalogue(go, since=date(2020, 5, 2))) == ["MDRXA002", "MDRXA003"]


def test_only_a_confirmed_link_gives_the_go_event(go):
    go.add_appeal("MDRXA001", event=70)
    go.add_appeal("MDRXA002", event=71, needs_confirmation=True)
    go.add_appeal("MDRXA003", event_details={"id": 72})
    assert [appeal.go_event_id for appeal in catalogue(go).appeals] == [70, None, None]


def test_an_unknown_appeal_is_named(go):
    go.add_appeal("MDRXA001")
    with pytest.raises(ImpactlakeError, match="MDRXA999"):
        catalogue(go, appeals=("MDRXA999",))


def test_the_librarys_own_user_agent_is_refused(go):
    with pytest.raises(ImpactlakeError, match="403"):
        catalogue(go, user_agent="python-requests/2.34")
