"""Fetching an http(s) address."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import httpx
from socksio import SOCKSError

from gistline.reading.file import Column, File, Unreadable
from gistline.reading.formats import MEDIA_TYPES, suffix_of

TIMEOUT = 20.0
"""The seconds that a server may stay silent."""
DEADLINE = 120.0
"""The seconds that a whole download may take."""
DOWNLOAD_LIMIT = 200_000_000  # bytes, since a server may send without end

# Asking for the bytes as they are leaves any gzip to the reader, which measures it before it unpacks it.
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; gistline)", "Accept-Encoding": "identity"}
_REMEDY = "check the address, or save the page and give the file"
_PROXY_REMEDY = "check ALL_PROXY, HTTPS_PROXY and HTTP_PROXY, which take an http://, https:// or socks5:// address"


def downloaded(address: str, target: IO[bytes], column: Column = None) -> File:
    """Write the content to `target`, and return it as a file of the type and charset that the server names."""
    deadline = time.monotonic() + DEADLINE
    with _failures_explained(), _client() as client:
        with client.stream("GET", address, extensions={"trace": _HandshakeLimit()}) as response:
            if not response.is_success:
                status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
                raise Unreadable(f"the server answered {status.strip()}; {_REMEDY}")
            promised = int(response.headers.get("content-length", 0))
            for chunk in response.iter_raw():
                target.write(chunk)
                if max(promised, target.tell()) > DOWNLOAD_LIMIT:
                    raise Unreadable(f"it is over the download limit of {DOWNLOAD_LIMIT / 1e6:g} MB; save it first")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("")
        media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
        suffix = MEDIA_TYPES.get(media_type) or suffix_of(response.url.path) or "unknown"
        public = response.url.copy_with(userinfo=b"", query=None, fragment=None)
        return File(target, suffix, column, charset=response.charset_encoding, address=str(public))


def _client() -> httpx.Client:
    try:
        return httpx.Client(headers=_HEADERS, timeout=TIMEOUT, follow_redirects=True)
    except (ValueError, httpx.InvalidURL):
        # The library's message would show the proxy's address, with any user name.
        raise Unreadable(f"the proxy setting cannot be used; {_PROXY_REMEDY}") from None


@contextmanager
def _failures_explained() -> Iterator[None]:
    try:
        yield
    except httpx.TimeoutException:
        raise Unreadable(f"the server timed out; {_REMEDY}") from None
    except (httpx.ProxyError, SOCKSError) as error:
        raise Unreadable(f"the proxy failed ({error}); {_PROXY_REMEDY}") from None
    except httpx.ConnectError as error:
        raise Unreadable(f"could not connect to the server or its proxy ({error}); {_REMEDY}") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise Unreadable(f"the download failed ({error}); {_REMEDY}") from None


class _HandshakeLimit:
    """Hangs up on a SOCKS proxy that stays silent, for which httpx would wait for ever."""

    _timer: threading.Timer | None = None

    def __call__(self, event: str, details: dict[str, Any]) -> None:
        if event == "socks.setup_socks5_connection.started":
            self._timer = threading.Timer(TIMEOUT, _hang_up, [details["stream"].get_extra_info("socket")])
            self._timer.start()
        elif self._timer:
            self._timer.cancel()


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
