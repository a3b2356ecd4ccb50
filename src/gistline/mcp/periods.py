"""Which of the served documents are this period's, and which the one's before."""

from collections.abc import Sequence
from itertools import compress

from gistline.collection import Collection
from gistline.document import Document, Reading
from gistline.errors import OptionError
from gistline.index.columns import Columns
from gistline.mcp.library import Snapshot

_EARLIEST = "1000"  # a year that every date passes, and no undated document


def compared(
    snapshot: Snapshot, within: Sequence[str], known: Sequence[str], since: str | None, known_since: str | None
) -> tuple[Collection, tuple[Document, ...]]:
    """This period's collection, and the earlier documents. Where both names hold a document, `since` parts them."""
    earlier = tuple(snapshot.readable(known))
    chosen = snapshot.readable(within)
    ids = {document.id for document in earlier}
    later = Reading((document for document in chosen if document.id not in ids), chosen.skipped)
    boundary = since if len(later) < len(chosen) else None
    if not (later or boundary):
        raise OptionError("known has all the documents; name others in within, or give since to part them by date.")
    if boundary or known_since:
        columns = Columns(earlier)
        kept = columns.matching(None, known_since or _EARLIEST, None)
        if boundary:
            kept &= ~columns.matching(None, boundary, None)
        if not (earlier := tuple(compress(earlier, kept.tolist()))):
            raise OptionError("No document of known is dated in the earlier period; check since and known_since.")
    return snapshot.analysis(chosen if boundary else later), earlier
