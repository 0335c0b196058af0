"""The HTTP session that talks to IFRC, and its failures in plain words."""

from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from tasks.settings import Settings

CONNECTIONS = 4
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


class _IfrcAdapter(HTTPAdapter):
    """Every request passes through here, redirects too, so a catalogue row cannot send us elsewhere."""

    def __init__(self, api_host: str | None) -> None:
        super().__init__(max_retries=RETRIES, pool_maxsize=CONNECTIONS)
        self._hosts = {api_host, "ifrc.org", *UPLOAD_HOSTS}

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        host = urlsplit(request.url or "").hostname or ""
        if host not in self._hosts and not host.endswith(".ifrc.org"):
            raise ForeignHostError(f"{host} is not one of IFRC's hosts")
        options["timeout"] = TIMEOUT_SECONDS
        return super().send(request, *args, **options)


def open_session(settings: Settings) -> requests.Session:
    session = requests.Session()
    session.headers.update({"User-Agent": settings.user_agent, "Accept-Language": "en"})
    adapter = _IfrcAdapter(urlsplit(settings.api_url).hostname)
    session.mount("http://", adapter)
    session.mount("https://", adapter)
    return session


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
        case requests.JSONDecodeError():
            return "the answer is not JSON"
    return str(error)
