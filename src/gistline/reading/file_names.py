"""A source that is only the name of a file, a folder or an address, given where its text was meant.

Only the string's shape is judged. Nothing is looked up on disk, since the string may come from a stranger.
"""

import re
import warnings

from gistline.errors import InputError

_LONGEST = 2000  # characters, about the longest address that browsers take
_ADDRESS = re.compile(r"(?:https?|file)://\S+")
_PATH = re.compile(r"(?:~?/|\.\.?[/\\]|[A-Za-z]:[/\\]|\\\\)[^\s/\\]+[/\\].*|(?:~/|\.\.?[/\\])\S*|[\w./*-]{2,}/")
_FILE = re.compile(r"(?P<stem>[^\n\t]*?[^\s.])\.(?P<suffix>[A-Za-z]{2,8})(?:\.gz)?")
_FOLDER = re.compile(r"(?:[\w.*-]+[/\\])*[\w*-]+", re.ASCII)
_SENTENCE_MARK = re.compile(r"[.!?:;] |[。！？，]")
_MOST_WORDS = 8  # A string of more words is text.


def refuse_names(source: object) -> None:
    """For calls on a whole collection, which no name, and no single word, can be."""
    is_bare = isinstance(source, str) and len(source) <= _LONGEST and _FOLDER.fullmatch(source) is not None
    if name := str(source) if is_bare else _first_name(source, may_be_remark=True):
        raise InputError(_explained(name))


def why_not_text(source: object) -> str | None:
    """For calls that a program may make for each row of a table, where one odd cell must not stop the rest.

    It gives the reason for an empty result, and warns too, since a caller who only prints the result would not see it.
    """
    if (name := _first_name(source, may_be_remark=False)) is None:
        return None
    # The words are fixed, so that Python shows them once and keeps no list of strangers' strings.
    warnings.warn(
        "Gistline was given a file's name or an address in place of its text, so the result is empty; "
        "use gistline.read(name).",
        stacklevel=3,
    )
    return _explained(name)


def _explained(name: str) -> str:
    return (
        f"{name!r:.80} looks like the name of a file, a folder or an address, and a string is never opened; "
        "give its text, which in Python is gistline.read(name)."
    )


def _first_name(source: object, *, may_be_remark: bool) -> str | None:
    """The first of a source's strings, if they are all names."""
    items = source if isinstance(source, list | tuple) else [source]
    if items and all(isinstance(item, str) and _is_name(item, may_be_remark) for item in items):
        return str(items[0]).strip()
    return None


def _is_name(text: str, may_be_remark: bool) -> bool:
    if len(text) > _LONGEST:
        return False
    text = text.strip()
    words = text.split(maxsplit=_MOST_WORDS)
    if len(words) > _MOST_WORDS or _SENTENCE_MARK.search(text):
        return False
    if _ADDRESS.fullmatch(text) or _PATH.fullmatch(text):
        return True
    if (file := _FILE.fullmatch(text)) is None:
        return False
    from gistline.reading.formats import BY_SUFFIX

    # "Cannot open invoice.pdf" may be what someone wrote, and "Annual Report 2024.pdf" is not.
    is_remark = len(words) > 2 and any(word[0].islower() for word in file["stem"].split()[1:])
    return file["suffix"].lower() in BY_SUFFIX and (may_be_remark or not is_remark)
