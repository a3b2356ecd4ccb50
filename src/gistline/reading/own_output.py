"""Gistline's results, known by their content. One has no receipt if it was redirected, downloaded or moved."""

import re
from contextlib import suppress

from gistline.reading.file import File

_HEAD = 8192  # bytes, within which every result shows what it is
_BYTE_ORDER_MARK = "\ufeff"
_COUNTED = r"[\d,]+\ (?:document|row)s?"
_CITED_QUOTE = r"\n\ *(?:•|-)\ [^\n]*\ \\?\[[^\n]*(?:¶\d+|\brow\ \d+|\d:\d\d)\\?\]\r?\n"
_OPENING = (
    f"(?sx)(?:{_BYTE_ORDER_MARK})?".encode()
    + rf"""(?:
        (?:\#\ )?(?:
            (?:[^\n]+\n(?:\r?\n)?)?(?:Briefing|Timeline)\ of\ [^\n]+:\ [\d,]+\ (?:issue|finding|theme|day)s?\b
          | (?:Summary|Key\ phrases)\ of\ (?:{_COUNTED}|[^\n]+\.[a-z]\w{{1,4}})\r?\n(?:[^\n]+\n){{0,3}}\r?\n(?:•|-)[ ]
          | Answer\ to\ “[^\n]+”\ from\ [^\n]+\n(?:[^\n]+\n){{0,3}}\r?\n(?:•|-|\ {{4}}|```|No\ passage)
          | “[^\n]+”\ in\ [^\n]+:\ (?:[\w,]+\ ){{1,3}}paragraphs?\r?\n
          | (?:Briefing|Summary|Timeline|Answer)\b[^\n]*\n.*?{_CITED_QUOTE}
        )
      | \{{\r?\n\ \ (?:"text":\ "[^\n]*\n\ \ "(?:method|days)":|"keyphrases":\ \[|"subject":[^\n]*\n\ \ "paragraphs":)
      | \{{\r?\n"format":\ "gistline-memory",
      | [^\n]*,(?:gistline_)*issue,(?:gistline_)*issue_note\b
      | number,kind,finding,count,share,moving\b
      | (?:day,)?text,document,start,end,[^\n]*,citation\b
      | text,score\r?\n(?:[^\n]{{1,60}},0\.\d{{9,}}\r?\n)+\Z
      | <!doctype\ html>.{{0,1000}}?<meta\ name="generator"\ content="Gistline
      | <!doctype\ html>.{{0,1000}}?'sha256-[^>]*>\s*<meta[^>]*>\s*<title>(?:Briefing|Summary)
    )""".encode()
)
"""Slow to compile, and needed only for the files in a folder."""
_WORKBOOK_COMMENT = b">Made by Gistline<"


def looks_like_result(file: File) -> bool:
    head = file.head(_HEAD)
    if head.startswith(b"PK") and file.suffix == "xlsx":
        return _WORKBOOK_COMMENT in _properties(file)
    if head.startswith(b"\xff\xfe"):  # Windows PowerShell redirects output as UTF-16.
        head = head.decode("utf-16", "replace").encode()
    return re.match(_OPENING, head) is not None


def _properties(workbook: File) -> bytes:
    import zipfile

    # Whatever is wrong with the file, its reader will say.
    with suppress(Exception), zipfile.ZipFile(workbook.stream) as archive, archive.open("docProps/core.xml") as part:
        return part.read(_HEAD)
    return b""
