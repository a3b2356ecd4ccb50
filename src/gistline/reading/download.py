"""Fetching an http(s) address."""

import time
from typing import IO

import httpx

from gistline.reading.file import Unreadable

TIMEOUT = 20.0
"""The seconds that a server may stay silent."""
DEADLINE = 120.0
"""The seconds that a whole download may take."""
DOWNLOAD_LIMIT = 200_000_000

# Asking for the bytes as they are leaves any gzip to the reader, which measures it before it unpacks it.
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; gistline)", "Accept-Encoding": "identity"}
_REMEDY = "check the address, or save the page and give the file"


def download(address: str, target: IO[bytes]) -> tuple[str, str]:
    """Write the content to `target`. Returns its media type, and the path of the address that redirects led to."""
    deadline = time.monotonic() + DEADLINE
    try:
        with httpx.stream("GET", address, headers=_HEADERS, timeout=TIMEOUT, follow_redirects=True) as response:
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
            return response.headers.get("content-type", "").partition(";")[0].strip().lower(), response.url.path
    except httpx.TimeoutException:
        raise Unreadable(f"the server timed out; {_REMEDY}") from None
    except httpx.ConnectError as error:
        raise Unreadable(f"could not connect to the server ({error}); {_REMEDY}") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise Unreadable(f"the download failed ({error}); {_REMEDY}") from None
