from tasks.crawl import download
from tasks.crawl.http import open_session
from tasks.records import Source
from tasks.settings import Settings

PDF = b"%PDF-1.4 and so on"


def fetch(go, url):
    with open_session(Settings(api_url=go.api_url)) as session:
        (report,) = download.download_all(session, [Source("key", url=url)])
    return report


def test_a_busy_server_is_asked_again(go):
    path = go.add_document("MDRXA001", PDF)
    go.failures[path] = [503, 502]
    assert fetch(go, go.origin + path).data == PDF
    assert len(go.downloads) == 3


def test_a_missing_file_is_not_asked_for_twice(go):
    assert fetch(go, f"{go.origin}/gone").source.error == "the download failed: the server answered 404 Not Found"
    assert len(go.downloads) == 1


def test_a_catalogue_row_cannot_send_us_to_another_host(go):
    # Our own server, under a name that was not configured.
    url = go.origin.replace("127.0.0.1", "localhost") + go.add_document("MDRXA001", PDF)
    assert "not one of IFRC's hosts" in fetch(go, url).source.error
    assert go.requests == []


def test_a_file_past_the_limit_is_refused(go, monkeypatch):
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 10)
    assert "larger than the limit" in fetch(go, go.origin + go.add_document("MDRXA001", PDF)).source.error
