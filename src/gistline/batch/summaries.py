"""The task that writes one summary for each document of a shard."""

from collections.abc import Sequence

from gistline.batch import inputs
from gistline.batch.filtering import kept_blocks
from gistline.batch.folder import part_name
from gistline.batch.formats import SUMMARY, are_quoted_from, failure
from gistline.batch.job import Job, reason
from gistline.calls import summarize
from gistline.document import Document
from gistline.reading.paths import is_address
from gistline.rendering.records import Record, own_fields
from gistline.results import Summary
from gistline.summarizing.summary import summarize_each


def summarize_lane(job: Job, shard: inputs.Shard, number: int, lane: int, lanes: int) -> None:
    """Write this lane's share of a shard's blocks, passing over those that are already written."""
    job.folder.check()
    if any(is_address(file.found.path) for file in shard):  # What a server sends may have changed since.
        job.folder.forget_shard(number)
    count = 0
    for count, block in enumerate(kept_blocks(shard, job), 1):
        job.folder.check()
        name = part_name(number, count - 1)
        if (count - 1) % lanes == lane and not job.folder.tally(name):
            records = job.folder.unchecked_part(name, SUMMARY)
            if len(records) != len(block) or not all(map(_is_record_of, block, records)):
                records = _records(block, job)
            job.folder.write_part(name, records, SUMMARY)
    job.folder.end_shard(number, count)


def _is_record_of(entry: inputs.Entry, record: Record) -> bool:
    origin, item, _ = entry
    if isinstance(item, str):
        return (record["origin"], record["error"]) == (origin, item)
    if (record["id"], record["origin"], record["row"]) != (item.id, origin, item.row):
        return False
    return are_quoted_from(record["sentences"], {item.id: item.text}) if record["sentences"] else not item.text.strip()


def _records(block: Sequence[inputs.Entry], job: Job) -> list[Record]:
    summaries = iter(_summaries([item for _, item, _ in block if isinstance(item, Document)], job))
    return [_record(entry, next(summaries) if isinstance(entry.item, Document) else None) for entry in block]


def _summaries(documents: Sequence[Document], job: Job) -> list[Summary]:
    """Summaries made in bulk. On a failure, each half is tried alone, until only the bad document is left."""
    try:
        if "model" in job.options:  # Only a collection holds a model's vectors.
            return [summarize(document, **job.options) for document in documents]
        return list(summarize_each(documents, **job.options))
    except Exception as error:
        why = reason(error)
    if len(documents) <= 1:
        return [Summary((), "", reason=why) for _ in documents]
    middle = len(documents) // 2
    return _summaries(documents[:middle], job) + _summaries(documents[middle:], job)


def _record(entry: inputs.Entry, summary: Summary | None) -> Record:
    origin, item, _ = entry
    if isinstance(item, str) or summary is None:
        return failure(SUMMARY, str(item), origin=origin)
    known = {"id": item.id, "origin": origin, "row": item.row}
    if summary.reason:
        return failure(SUMMARY, summary.reason, **known)
    return {**known, **own_fields(summary), "error": None}
