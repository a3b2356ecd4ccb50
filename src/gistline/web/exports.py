"""The files that the app's menus save."""

from collections.abc import Iterator

from gistline import rendering
from gistline.grouping import issues_file
from gistline.rendering import html, privacy
from gistline.rendering.html.evidence import Evidence
from gistline.results import Briefing


def file_of(evidence: Evidence, format: str, form: str, *, with_sources: bool, title: str, table: str | None) -> bytes:
    """A result in one of the library's formats, or its "issues" file, or its "documents" as one text."""
    result = evidence.result
    text: str | bytes
    if format == "issues":
        text = issues_file.dump(result.issues if isinstance(result, Briefing) else ())
    elif format == "documents":
        text = "\n\n".join(_numbered(evidence, with_sources)) + "\n"
    elif format == "html":
        text = html.page_of(result, evidence.collection, form, with_sources=with_sources, title=title.strip())
    else:
        takes_title = format in rendering.FORMATS and rendering.FORMATS[format].is_for_readers
        heading = title.strip() if takes_title else None
        text = rendering.render(result, format, form, with_sources=with_sources, title=heading, table=table)
    # Excel reads a CSV file as UTF-8 only after a byte order mark.
    return text if isinstance(text, bytes) else text.encode("utf-8-sig" if format == "csv" else "utf-8", "replace")


def _numbered(evidence: Evidence, with_sources: bool) -> Iterator[str]:
    """Each document's name, and then its paragraphs, numbered as the Documents view numbers them."""
    exact = evidence.result
    result = exact if with_sources else privacy.masked_result(exact)
    shown = Evidence(result, evidence.collection if result is exact else None, with_ids=with_sources)
    for place, document in shown.documents(range(len(result.sources))).items():
        details = filter(None, (document[field] for field in ("title", "name", "date", "link")))
        yield f"{place + 1}. {' · '.join(details)}"
        yield from (f"{place + 1}.{part.number} {part.text.strip()}" for part in document["parts"] if part.number)
    if result is not exact:
        yield privacy.NOTE
