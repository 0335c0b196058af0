import json
from datetime import date

import pytest

from tasks.crawl.local_files import find_files, local_reports
from tasks.errors import ImpactlakeError

TEXT = "Les crues ont détruit 40 maisons."


def reports(path, data, **options):
    path.write_bytes(data)
    return list(local_reports([path], **options))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_text_as_editors_save_it(tmp_path, encoding):
    assert [report.text for report in reports(tmp_path / "a.txt", TEXT.encode(encoding))] == [TEXT]


@pytest.mark.parametrize("published", ["2020-03-25", "25/03/2020", "03/25/2020", "25 March 2020", "2020-03-25T10:00Z"])
def test_records_as_people_type_them(tmp_path, published):
    record = {" Text": TEXT, "APPEAL_CODE": " mdrxa001 ", "Kind": "Final", "published": published}
    (report,) = reports(tmp_path / "a.jsonl", f"\r\n{json.dumps(record)}\r\n\r\n".encode())
    source = report.source
    assert (source.appeal_code, source.kind, source.published) == ("MDRXA001", "final", date(2020, 3, 25))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ("[1]", "must be a JSON object"),
        ('{"body": "x"}', "no 'text'"),
        ('{"text": "x"}', "no 'appeal_code'"),
        ('{"text": "x", "appeal_code": "A", "kind": "memo"}', "not plan, update or final"),
        ('{"text": "x", "appeal_code": "A", "published": "01/02/2020"}', "day first or month first"),
    ],
)
def test_a_bad_record_names_its_line_and_costs_no_other(tmp_path, line, cause):
    lines = '{"text": "x", "appeal_code": "A"}\n' + line
    good, bad = reports(tmp_path / "a.jsonl", lines.encode(), need_appeal=True)
    assert good.source.error is None
    assert bad.source.error.startswith("line 2: ")
    assert cause in bad.source.error


def test_a_folder_with_no_report_is_named(tmp_path):
    with pytest.raises(ImpactlakeError, match="holds no"):
        find_files([tmp_path])


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ('"appeal_code": "mdr ke 011", "iso3": "ken"', "MDRKE011 KEN"),
        ('"appeal_code": "N/A"', "line 1: 'N/A' is not an appeal code"),
        ('"appeal_code": "MDRKE011", "iso3": "Kenya"', "line 1: 'Kenya' is not a three-letter"),
    ],
)
def test_a_records_codes_are_checked(tmp_path, fields, outcome):
    (path := tmp_path / "notes.jsonl").write_text(f'{{"text": "Floods came.", {fields}}}')
    [report] = local_reports([path])
    assert (report.source.error or f"{report.source.appeal_code} {report.source.iso3}").startswith(outcome)


def test_field_names_may_be_spelt_loosely_but_the_exact_one_wins(tmp_path):
    (report,) = reports(tmp_path / "a.jsonl", b'{"id": "note", "_id": 7, "Appeal code": "MDRXA001", "text": "x"}')
    assert (report.source.title, report.source.appeal_code) == ("note", "MDRXA001")
