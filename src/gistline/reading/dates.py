"""The date on a mail or a feed's entry."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

_LONGEST_STAMP = 80  # characters; a longer text is no date, and would be slow to parse


def when(stamp: str) -> dict[str, Any]:
    """A document's `date`, which is the day where its author was, and its `published`. Empty if there is no date."""
    moment = _moment(stamp.strip())
    if moment is None:
        return {}
    return {"date": moment.date().isoformat(), "published": moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()}


def _moment(stamp: str) -> datetime | None:
    if not 0 < len(stamp) < _LONGEST_STAMP:
        return None
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            return parse(stamp)
    if not re.search(r"(?:19|20)\d\d", stamp):
        return None
    import dateparser

    # Some feeds write dates in their own language. Nothing missing may be filled in from today's date.
    moment: datetime | None = dateparser.parse(stamp, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
    return moment
