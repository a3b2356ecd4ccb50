"""Plans a batch, hands its tasks to the workers, and waits."""

import os
import pickle
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from concurrent.futures import FIRST_EXCEPTION, wait
from contextlib import ExitStack, suppress
from functools import partial, reduce
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any, Unpack

import gistline
from gistline.batch import inputs
from gistline.batch.counting import write_totals
from gistline.batch.folder import BatchError, Folder, Tally, part_name
from gistline.batch.formats import FORMATS, field_names
from gistline.batch.inputs import File
from gistline.batch.job import Job
from gistline.batch.summaries import summarize_lane
from gistline.batch.workers import Workers, cluster, local
from gistline.document import Document
from gistline.errors import InputError, OptionError
from gistline.grouping.issues_file import is_codebook, topics_of
from gistline.index.columns import Columns
from gistline.options import Filters, Options, check, method_of
from gistline.reading.file import Column, Roles
from gistline.reading.folders import is_inside
from gistline.reading.paths import found_under, is_address
from gistline.rendering.records import Record
from gistline.summarizing.methods import METHODS
from gistline.support import progress
from gistline.support.extras import missing_extra
from gistline.support.files import writing
from gistline.text.languages import code_of

Task = Callable[[], None]
_POLL_SECONDS = 0.5  # between updates of the progress bar
_FOR_BRIEFINGS = ("kind", "themes", "watch", "by")
_FOR_CODING = ("issues", "themes", "language", "method", "kind")


def run(
    *paths: str | Path,
    output: str | Path,
    format: str | None = None,
    column: Column = None,
    group_by: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> Tally:
    """Write a record for each document, or a briefing of each group, into a folder. Run again, it resumes.

    A record is a summary or, given `issues` or `themes`, a row's themes and findings, which `totals` then sums.
    """
    format = format or next((name for name in FORMATS if Path(output).suffix.lower() == f".{name}"), "jsonl")
    if format not in FORMATS:
        raise OptionError(f"A batch has no format {format!r}; choose one of {', '.join(FORMATS)}.")
    if format == "parquet" and not find_spec("pyarrow"):
        raise BatchError(f"Parquet {missing_extra('parquet')}")
    if workers and scheduler:
        raise OptionError("A scheduler brings its own workers; leave out the number of workers.")
    Roles.of(column)
    job = _job(Folder(Path(output).absolute(), format), column, group_by, options)
    with ExitStack() as stack:
        spool = stack.enter_context(tempfile.TemporaryFile())
        files = _files(paths, job.folder, spool)
        pool = stack.enter_context(cluster(scheduler) if scheduler else local(workers))
        stack.enter_context(job.folder.claimed(_describe(job, files)))
        if any(file.origin == "-" for file in files):
            with writing(output), (job.folder.scratch / "stdin").open("wb") as copy:
                spool.seek(0)
                shutil.copyfileobj(spool, copy)
        spool.close()
        with progress.showing("Records written") as bar:
            if job.has_codebook:
                job = _with_codebook(job, files, bar)
            (_brief_groups if group_by else _write_rows)(job, files, pool, bar)
        return _conclude(job, files)


def _job(folder: Folder, column: Column, group_by: str | None, given: Mapping[str, Any]) -> Job:
    """The job. Its options are checked here, so that a bad one is one error and not one for every row."""
    check(given)
    options = {name: value for name, value in given.items() if value is not None}
    if "known" in options:
        raise OptionError("A batch cannot leave out what is known; leave that option out, or use brief or summarize.")
    topics = topics_of(options["issues"]) if "issues" in options else []
    if is_codebook(topics):  # The repr of an `Issue` does not show its examples, which a resumed run must compare.
        options["issues"] = topics
    for name in ("tokenizer", "model"):
        if isinstance(options.get(name), str | os.PathLike) and Path(options[name]).exists():
            options[name] = str(Path(options[name]).absolute())  # A cluster's workers start in other folders.
    if where := options.get("where"):  # Each block of rows reads the values again.
        options["where"] = {name: list(each) if isinstance(each, Iterator) else each for name, each in where.items()}
    try:
        pickle.dumps(options)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise OptionError("Workers cannot be sent these options; give lists, and a module's own function.") from None
    filters: Any = {name: options.pop(name) for name in Filters.__annotations__ if name in options}
    if filters.keys() - {"where"}:
        Columns([Document("", date="2000-01-01")]).matching(None, filters.get("since"), filters.get("until"))
    job = Job(folder, column, group_by, filters, options)
    if job.codes_rows:
        _check_coding(options)
        return job
    if topics and not job.has_codebook:
        method_of(options, METHODS)
    if not group_by and (unused := [name for name in _FOR_BRIEFINGS if name in options]):
        raise OptionError(f"A summary of each row has no use for {unused[0]}; leave it out, or give --group-by.")
    with suppress(InputError):
        text = f"The river rose. {options.get('query') or ''}"
        # Terms that the trial text lacks would be an error.
        trial: dict[str, Any] = options | {"by": None, "issues": topics if is_codebook(topics) else None}
        (gistline.brief if group_by else gistline.summarize)(text, **trial)
    return job


def _check_coding(options: Mapping[str, Any]) -> None:
    if unused := [name for name in options if name not in _FOR_CODING]:
        raise OptionError(
            f"Sorting each row under themes has no use for {unused[0]}; leave it out, or give --group-by."
        )
    if options.get("kind", "feedback") != "feedback":
        raise OptionError("Only rows of feedback can be sorted one by one; leave out kind, or give --group-by.")
    if "language" in options:
        code_of(options["language"])


def _files(paths: Sequence[str | Path], folder: Folder, spool: IO[bytes]) -> list[File]:
    own = [os.path.realpath(folder.path)]
    found = [one for one in found_under(paths) if one.path == "-" or not is_inside(one.path, own)]
    if not found:
        raise InputError("There is no file to read outside the output folder; name some input, and a folder apart.")
    for one in found:
        if one.named and one.path != "-" and Path(one.path).is_fifo():
            raise InputError(f"Workers cannot share the pipe {one.path}; send it to standard input and give -.")
        if one.path == "-" and sys.stdin is None:
            raise InputError("Standard input is closed; pipe text in, or name a file.")
    copy = folder.scratch / "stdin"
    return [
        File.piped(one, sys.stdin.buffer, spool, copy) if one.path == "-" else File.of(one).with_digest()
        for one in found
    ]


def _describe(job: Job, files: Sequence[File]) -> Record:
    """All that the output depends on."""
    settings: dict[str, Any] = {"format": job.folder.format, "column": job.column, "group_by": job.group_by}
    settings |= {**job.filters, **job.options}
    return {
        "version": version("gistline"),
        "fields": field_names(job.schema),
        "options": {name: _setting(value) for name, value in settings.items() if value is not None},
        "inputs": {file.origin: [file.size, file.stamp] for file in files},
        "digests": {file.origin: file.digest for file in files},
    }


def _setting(value: Any) -> str:
    if isinstance(value, Mapping):
        return repr(
            sorted((key, sorted(inner, key=str) if isinstance(inner, Set) else inner) for key, inner in value.items())
        )
    if isinstance(value, Set):
        return repr(sorted(value))
    if hasattr(value, "encode") and not isinstance(value, str):
        value = type(value)  # An encoder's repr may hold its place in memory.
    return f"{value.__module__}:{value.__qualname__}" if hasattr(value, "__qualname__") else repr(value)


def _with_codebook(job: Job, files: Sequence[File], bar: progress.Progress) -> Job:
    """The job with its issues and themes as one codebook, which means the same for any of the rows."""
    from gistline.batch.survey import Survey

    if job.options.get("kind", "feedback") != "feedback":
        return job
    shards = inputs.shards(files)
    survey = Survey(job, shards, bar)
    if job.group_by and not survey.is_feedback():
        return job
    if job.codes_rows and any(is_address(file.found.path) for file in files):
        for number in range(len(shards)):  # What a server sends may have changed, and with it which rows repeat.
            job.folder.forget_shard(number)
    return job._replace(options={**job.options, "issues": survey.codebook(), "themes": None, "kind": "feedback"})


def _write_rows(job: Job, files: Sequence[File], pool: Workers, bar: progress.Progress) -> None:
    write_lane = summarize_lane
    if job.codes_rows:
        from gistline.batch.coding import code_lane as write_lane
    bar.stage("Records written")
    total = sum(file.size for file in files)
    tasks: list[Task] = []
    for number, shard in enumerate(inputs.shards(files)):
        if not job.folder.has_shard(number):
            lanes = inputs.lanes(shard, total, pool.size)
            tasks += [partial(write_lane, job, shard, number, lane, lanes) for lane in range(lanes)]
    _perform(tasks, pool, job.folder, bar)


def _brief_groups(job: Job, files: Sequence[File], pool: Workers, bar: progress.Progress) -> None:
    from gistline.batch.groups import brief_bucket, bucket_count, is_partitioned, partition_shard

    buckets = bucket_count(sum(file.size for file in files))
    left = [bucket for bucket in range(buckets) if not job.folder.tally(part_name(bucket))]
    if left:
        shards = [
            (number, shard) for number, shard in enumerate(inputs.shards(files)) if not is_partitioned(job, number)
        ]
        bar.stage("Sorting the rows into groups")
        _perform(
            [partial(partition_shard, job, shard, number, buckets) for number, shard in shards], pool, job.folder, bar
        )
        bar.stage("Briefings written")
        _perform([partial(brief_bucket, job, bucket, len(files) > 1) for bucket in left], pool, job.folder, bar)


def _perform(tasks: Sequence[Task], pool: Workers, folder: Folder, bar: progress.Progress) -> None:
    """Run tasks to their end, or to the first that fails."""
    waiting = {pool.submit(task) for task in tasks}
    written: dict[str, Tally] = {}
    while waiting:
        done, waiting = wait(waiting, _POLL_SECONDS, FIRST_EXCEPTION)
        for future in done:
            future.result()
        if bar.visible:
            written |= {name: folder.tally(name) or Tally() for name in folder.parts() if name not in written}
            bar.update(sum(tally.records for tally in written.values()))


def _conclude(job: Job, files: Sequence[File]) -> Tally:
    folder = job.folder
    tally = reduce(Tally.plus, (folder.tally(name) or Tally() for name in folder.parts()), Tally())
    if tally.records == tally.errors:
        folder.discard()
        remedy = "No row passes the filters; widen them." if job.filters else "Give some text."
        raise InputError(
            f"Nothing could be {'sorted' if job.codes_rows else 'summarized'}. {tally.first_error or remedy}"
        )
    for file in files:
        if file.origin != "-" and _has_changed(file):
            raise BatchError(f"{file.origin} changed while it was read; delete {folder.path} and run again.")
    if job.codes_rows:
        write_totals(folder, job.options["issues"])
    folder.finish()
    return tally


def _has_changed(file: File) -> bool:
    now = File.of(file.found)
    return now.stamp != file.stamp or now.with_digest().digest != file.digest
