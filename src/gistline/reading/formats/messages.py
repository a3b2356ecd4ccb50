"""The messages in Slack's, Telegram's and Discord's JSON exports, whose text is stored in each program's own markup."""

import re
from typing import Any

from gistline.reading.chat_marks import as_shown

_SLACK_NOTICE = re.compile(r"(?:channel|group)_\w+|bot_(?:add|remove)|(?:un)?pinned_item|tombstone|huddle_thread")
_DISCORD_NOTICE = re.compile(r"Recipient\w+|Call|Channel\w+|Guild\w+|ThreadCreated|[1-9]|1[0-8]")
"""A message's type by name, as exports give it, or by number. People write those of the types 0 and 19."""
_SLACK_LINK = re.compile(r"<([@#!]|(?=\w++:))([^<>|]++)(?:\|([^<>]*+))?>")
_SLACK_EMOJI = re.compile(r" ?(?<![\w:])(?::(?:[a-z][\w+-]*+|[+-]1):)++(?!\w)")


def with_text_as_shown(records: list[Any]) -> list[Any]:
    """Records with the text of any such messages as its readers saw it. A program's own notice has none."""
    messages = [record for record in records if isinstance(record, dict) and record.get("type") == "message"]
    names = {
        str(message.get("user")): str(profile.get("real_name", ""))
        for message in messages
        if isinstance(profile := message.get("user_profile"), dict)
    }
    for message in messages:
        text = message.get("text")
        if isinstance(text, str) and "ts" in message:
            message["text"] = "" if _SLACK_NOTICE.fullmatch(str(message.get("subtype"))) else _slack(text, names)
        elif isinstance(text, list) and "date" in message:
            message["text"] = re.sub("  +", " ", "".join(map(_telegram, text)))
    for record in records:
        if isinstance(record, dict) and record.keys() >= {"type", "author", "content", "timestamp", "mentions"}:
            record["content"] = (
                "" if _DISCORD_NOTICE.fullmatch(str(record["type"])) else as_shown(str(record["content"] or ""))
            )
    return records


def _slack(text: str, names: dict[str, str]) -> str:
    def shown(link: re.Match[str]) -> str:
        sign, target, label = link.groups()
        return sign.replace("!", "@") + (label or names.get(target) or target).lstrip("@")

    return as_shown(_SLACK_EMOJI.sub("", _SLACK_LINK.sub(shown, text)))


def _telegram(piece: object) -> str:
    if not isinstance(piece, dict):
        return str(piece)
    return "" if piece.get("type") == "strikethrough" else str(piece.get("text", ""))
