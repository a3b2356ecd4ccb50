"""The way from documents to a briefing, stage by stage."""

from collections.abc import Mapping

from gistline.briefing import finding
from gistline.describing.labels.choosing import labelled
from gistline.describing.quotes.selection import tell
from gistline.describing.report import report
from gistline.document import Skipped
from gistline.grouping import edits
from gistline.grouping.base import Grouping
from gistline.grouping.known import Story
from gistline.grouping.plans import Plan, plan_of
from gistline.grouping.scope import reranked
from gistline.index.core import Index
from gistline.minutes import quotes
from gistline.news import watching
from gistline.news.updating import Update
from gistline.results import Briefing, Scope


def found_issues(index: Index, plan: Plan, update: Update | None = None) -> Grouping:
    """Group and label. This is the costly half, which a `Collection` keeps."""
    found = finding.find(index, plan.choices, update.seen if update else None)
    if plan.choices.get("watch"):
        found = watching.with_watch(index, found, plan.choices)
    if update and found.kind == "stories":
        found = update.continued(found, _known_stories(update))
    return watching.watched_first(labelled(index, found))


def _known_stories(update: Update) -> Mapping[str, Story]:
    """The stories that the reader was told, or else those that a briefing of the known documents would have."""
    if update.known.stories is not None or not update.earlier:
        return update.known.stories or {}
    found, ids = found_issues(update.earlier, plan_of({"kind": "stories"})), update.earlier.ids
    return {id: Story(group.id, group.label) for group in found.groups for id in ids[found.documents(group)]}


def briefing_of(
    index: Index, found: Grouping, plan: Plan, skipped: tuple[Skipped, ...], scope: Scope | None
) -> Briefing:
    """Apply the user's edits, quote the issues within the budget, and count."""
    grouping = found
    if plan.topics is not None and found.groups:
        edited = reranked(index, edits.edited(index, found, plan.topics), plan.choices)
        grouping = watching.marked(labelled(index, edited))
    budget = plan.budget.of(index.word_count)
    if grouping.kind == "matters":
        told = quotes.tell(index, grouping, budget, plan.choices.get("per_issue"))
    else:
        told = tell(index, grouping, budget, plan.choices)
    return report(index, grouping, told, plan.choices, skipped, scope)
