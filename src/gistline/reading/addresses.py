"""An address as results show it: without the login or key that opens it."""

import re
from hashlib import sha256

_LOGIN = re.compile(r"(?<=://)[^/?#]*@")
_SECRET_NAME = re.compile(
    r"key(?!word)|token|secret|auth(?!ors?$)|pass|pwd|sig(?:nature)?$|session|cred|jwt|^(?:k|code)$"
)
_TOKEN = re.compile(r"(?<![\w%-])(?=[\w-]*\d)(?:[A-Za-z0-9]{20,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?![\w-])")
_TAG_LENGTH = 4  # enough to tell two addresses apart, and too little to give a token away


def without_keys(address: str) -> str:
    """An address less its login, and any parameter that is named like a key."""
    address, hash, fragment = _LOGIN.sub("", address, count=1).partition("#")
    path, _, query = address.partition("?")
    kept = "&".join(each for each in query.split("&") if not _is_secret(each))
    return path + "?" * bool(kept) + kept + ("" if _is_secret(fragment) else hash + fragment)


def without_tokens(address: str) -> str:
    """The same, with a short tag in place of each long random part, since a private feed's may be its key."""
    return _TOKEN.sub(lambda token: f"…{sha256(token[0].encode()).hexdigest()[:_TAG_LENGTH]}", without_keys(address))


def _is_secret(parameter: str) -> bool:
    name, equals, _ = parameter.partition("=")
    return bool(equals and _SECRET_NAME.search(name.casefold()))
