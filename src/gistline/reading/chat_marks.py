"""The marks that people type in WhatsApp, Slack and Discord, which those programs show as formatting."""

import re

from gistline.reading.inline import CUT, resolved

_STRUCK = re.compile(r"(?<![\w~/])(~~?)(?![\s~/])[^~\n]{1,500}(?<![\s(/-])\1(?![\w~/])")
_STRESSED = re.compile(r"(?<![\w*/@#=])(\*\*?|_)(?![\s*_])([^*_\n]{1,500})(?<!\s)\1(?![\w*])")


def as_shown(message: str) -> str:
    """A message without its ~struck-out~ words, or the marks around *bold* and _italic_ ones."""
    if "~" in message:
        message = re.sub("  +", " ", resolved(_STRUCK.sub(CUT, message)))
    return _STRESSED.sub(r"\2", message) if "*" in message or "_" in message else message
