"""The HTTP session that talks to IFRC, and its failures in plain words."""

from collections.abc import Mapping
from contextlib import suppress
from threading import Event, Timer
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from tasks.limits import MAX_DOWNLOAD_SECONDS, MAX_FILE_BYTES, TOO_LARGE
from tasks.settings import API_TOKEN, Settings, secret

CONNECTIONS = 4
CHUNK_BYTES = 256 * 1024
MOST_REDIRECTS = 8
# To connect, and between bytes. GO's own workers give up after 120 seconds.
TIMEOUT_SECONDS = (10, 130)
RETRIES = Retry(
    total=3,
    read=1,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
    retry_after_max=120,
    raise_on_status=False,
)
UPLOAD_HOSTS = ("prddsgofilestorage.blob.core.windows.net", "prddsgolocstor01.blob.core.windows.net")


class ForeignHostError(requests.RequestException):
    pass


class TooLargeError(requests.RequestException):
    pass


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class _IfrcAdapter(HTTPAdapter):
    """Every request passes through here, redirects too, so a catalogue row cannot send us or the token elsewhere."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(max_retries=RETRIES, pool_maxsize=CONNECTIONS)
        self._configured = {_server(url) for url in (settings.api_url, settings.website) if url}
        self._api_url = str(requests.Request("GET", settings.api_url).prepare().url)
        self._token = secret(API_TOKEN)

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        url = request.url or ""
        host, port = _server(url)
        is_ifrc = f".{host}".endswith(".ifrc.org") or host in UPLOAD_HOSTS
        if not is_ifrc and (host, port) not in self._configured:
            raise ForeignHostError(f"{host}{f':{port}' if port else ''} is not one of IFRC's hosts")
        options["timeout"] = TIMEOUT_SECONDS
        if self._token and url.startswith(self._api_url):
            request = request.copy()  # a redirect is made from the original, which has no token
            request.headers["Authorization"] = f"Token {self._token}"
        response = super().send(request, *args, **options)
        if response.is_redirect:
            response.raw.close()  # requests would read its body, however long
        return response


def _server(url: str) -> tuple[str, int | None]:
    parts = urlsplit(url)
    return parts.hostname or "", None if parts.port in (80, 443) else parts.port


def open_session(settings: Settings) -> requests.Session:
    session = requests.Session()
    session.headers.update({"User-Agent": settings.user_agent, "Accept-Language": "en"})
    session.max_redirects = MOST_REDIRECTS
    adapter = _IfrcAdapter(settings)
    session.mount("http://", adapter)
    session.mount("https://", adapter)
    return session


def fetch(
    session: requests.Session, url: str, query: dict[str, str] | None = None, headers: dict[str, str] | None = None
) -> Answer:
    """A GET that ends, even if the body is endless or comes a byte at a time."""
    with session.get(url, params=query, headers=headers, stream=True) as response:
        response.raise_for_status()
        if (response.raw.length_remaining or 0) > MAX_FILE_BYTES:
            raise TooLargeError(TOO_LARGE)
        is_late = Event()
        deadline = Timer(MAX_DOWNLOAD_SECONDS, _cut, [response, is_late])
        deadline.daemon = True
        deadline.start()
        try:
            return Answer(response.status_code, response.headers, _body(response))
        finally:
            deadline.cancel()
            if is_late.is_set():
                raise requests.Timeout


def _cut(response: requests.Response, is_late: Event) -> None:
    is_late.set()
    with suppress(OSError, RuntimeError, ValueError):  # it has just ended
        response.raw.shutdown()


def _body(response: requests.Response) -> bytes:
    body = bytearray()
    for chunk in response.iter_content(CHUNK_BYTES):
        body += chunk
        if len(body) > MAX_FILE_BYTES:
            raise TooLargeError(TOO_LARGE)
    return bytes(body)


def cause_of(error: requests.RequestException) -> str:
    match error:
        case requests.HTTPError(response=requests.Response() as response):
            return f"the server answered {response.status_code} {response.reason}".strip()
        case requests.exceptions.SSLError():
            return "the secure connection failed"
        case requests.exceptions.ProxyError():
            return "the proxy refused the connection"
        case requests.Timeout():
            return "the server did not answer in time"
        case requests.ConnectionError():
            return "the connection failed or timed out"
        case requests.exceptions.ChunkedEncodingError():
            return "the answer was cut off"
        case requests.TooManyRedirects():
            return "the server redirects in a loop"
        case requests.exceptions.ContentDecodingError():
            return "the answer cannot be unpacked"
    return str(error)
