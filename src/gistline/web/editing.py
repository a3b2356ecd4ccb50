"""What the browser needs to edit a briefing's issues, move its documents, and offer what the moves teach."""

from collections.abc import Sequence

from gistline.document import Document
from gistline.feedback import moves
from gistline.feedback.coding import codes_of
from gistline.feedback.table import text_of
from gistline.feedback.teaching import Lesson
from gistline.grouping.issues_file import topic_of
from gistline.rendering.records import Record
from gistline.rendering.wording import percent
from gistline.results import Briefing, Issue
from gistline.web.schemas import stated

_ASKED_CHARACTERS = 5000  # of a document, which the Move dialog shows


def outcomes(briefing: Briefing) -> list[Record]:
    """Each issue as a topic, with what became of it."""
    # Where nothing is dated, the texts may still name their days.
    has_dates = any(issue.dates for issue in briefing.issues)
    moved_out = _documents_of(briefing, {key for issue in briefing.issues for key in issue.moved_out})

    def outcome(issue: Issue) -> Record:
        members = set(issue.documents) if moved_out else set()
        findings = {point.id: f"{len(point.documents):,}" for point in issue.points}
        return {
            "topic": stated(topic_of(issue)),
            "label": issue.label,
            "dated": bool(issue.dates) or not has_dates,
            "story": _story(issue) if briefing.kind == "stories" and issue.documents else None,
            "size": f"{len(issue.documents):,}" if len(briefing.sources) > 1 else percent(issue.share),
            "findings": findings if briefing.kind == "feedback" else None,
            # A merge must not drop a document that was moved out of one issue but is in the other.
            "holds": sorted(key for key, ids in moved_out.items() if not members.isdisjoint(ids)),
        }

    return list(map(outcome, briefing.issues))


def _story(issue: Issue) -> Record:
    """What the browser sends back to follow a story. The headline finds it where its articles' ids have changed."""
    return {"label": issue.label, "headline": issue.headline, "documents": issue.documents}


def movable(briefing: Briefing, documents: Sequence[Document]) -> list[Record]:
    """For each document that can be moved: its name in a move, any others, its text, and its issues' ids."""
    ids = {document.id for document in documents}
    held = {code.id: ids.intersection(code.documents) for issue in briefing.issues for code in (issue, *issue.points)}
    # A reprint goes wherever its original does, and a blank row is in no issue.
    fixed = {*briefing.reprints, *briefing.set_aside}

    def described(document: Document) -> Record:
        text = text_of(document).replace("\x1e\n", "")
        return {
            "id": moves.key_of(document, len(briefing.sources)) if briefing.kind == "feedback" else document.id,
            "aliases": moves.keys_of(document) if briefing.kind == "feedback" else (),
            "whole": text[:_ASKED_CHARACTERS] + "…" * (len(text) > _ASKED_CHARACTERS),
            "issues": [id for id, members in held.items() if document.id in members],
        }

    return [{} if document.id in fixed else described(document) for document in documents]


def offer(lesson: Lesson) -> Record:
    """A lesson's topics, and in words what they would change."""
    effects = [
        f"{len(rows[code.id]):,} would {verb} “{code.label}”"
        for code in codes_of(lesson.issues)
        for verb, rows in (("join", lesson.joining), ("leave", lesson.leaving))
        if code.id and code.id in rows
    ]
    return {"topics": list(map(stated, lesson.issues)), "effects": "; ".join(effects)}


def _documents_of(briefing: Briefing, keys: set[str]) -> dict[str, list[str]]:
    """The ids of the documents that each of some moves names."""
    if briefing.kind != "feedback":
        return {key: [key] for key in keys}
    sources = briefing.sources
    return {key: [sources[row].id for row in rows] for key, rows in moves.rows_of(keys, sources).items()}
