"""The output folder, which holds the parts and, out of sight, all that is needed to resume.

part-00000-00000.jsonl   written whole or not at all, and the same whichever worker writes it
_SUCCESS                 present once every part is
_totals.json             the sums of the parts, if they hold coded rows
.gistline/job.json       the inputs and options that the parts stem from
.gistline/lock           held by the run that is using the folder
.gistline/receipts/      each finished part's counts, and each shard's number of blocks
.gistline/groups/        rows sorted by group, until their briefings are written
.gistline/run-*/         one run's drafts and lists of repeated rows; its workers stop when it is gone
"""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from gistline.batch.formats import FORMATS, completed
from gistline.errors import GistlineError
from gistline.reading.folders import BATCH_PART, BATCH_TOTALS
from gistline.rendering.records import Record
from gistline.support import files

_UNSET = re.compile(r", \w+=(?:None|0|\(\))(?=[,)])")
"""A field that an issue leaves empty. Each release has more of them, and the issue is the same."""


class BatchError(GistlineError):
    """A batch cannot start or go on."""


class Tally(NamedTuple):
    """How many records were written, and how many of those are errors."""

    records: int = 0
    errors: int = 0
    first_error: str | None = None

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.records + other.records, self.errors + other.errors, self.first_error or other.first_error)


@dataclass(frozen=True)
class Folder:
    """One run's handle on the output folder. Workers get a copy."""

    path: Path
    format: str
    run: str = field(default_factory=lambda: f"run-{os.urandom(8).hex()}")

    @property
    def state(self) -> Path:
        return self.path / ".gistline"

    @property
    def receipts(self) -> Path:
        return self.state / "receipts"

    @property
    def groups(self) -> Path:
        return self.state / "groups"

    @property
    def scratch(self) -> Path:
        return self.state / self.run

    def repeats(self, shard: int) -> Path:
        """Holds the places of a shard's repeated rows, in order, if it has any."""
        return self.scratch / f"{shard}.repeats"

    @contextmanager
    def claimed(self, job: Record) -> Iterator[None]:
        """Start or resume a job here. Workers left over from an earlier run stop, as do this run's when it ends."""
        self._refuse_other_files()
        with ExitStack() as stack:
            with files.writing(self.path):
                self.state.mkdir(parents=True, exist_ok=True)
                try:
                    stack.enter_context(FileLock(self.state / "lock", blocking=False))
                except Timeout:
                    raise BatchError(
                        f"Another batch is writing to {self.path}; wait for it to end, or name another folder."
                    ) from None
                is_trusted = self._admit(job)
                stack.callback(self.stop)
                for earlier in self.state.glob("run-*"):
                    shutil.rmtree(earlier, ignore_errors=True)
                for name in ("_SUCCESS", BATCH_TOTALS):
                    (self.path / name).unlink(missing_ok=True)
                for stale in () if is_trusted else (self.receipts, self.groups):
                    with suppress(FileNotFoundError):
                        shutil.rmtree(stale)
                self.scratch.mkdir()
                self.receipts.mkdir(exist_ok=True)
            self.keep(self.state / "job.json", json.dumps(job))
            yield

    def _refuse_other_files(self) -> None:
        if not self.path.exists() or (self.state / "job.json").exists():
            return
        if not self.path.is_dir():
            raise BatchError(f"{self.path} is a file; name a folder for the parts.")
        if any(not entry.name.startswith(".") for entry in self.path.iterdir()):
            raise BatchError(f"{self.path} already holds other files; name a new or empty folder.")

    def _admit(self, job: Record) -> bool:
        """Refuse another job's folder. Returns whether its receipts hold for this run.

        They don't if another version wrote them, which may have read other rows, cut them into other blocks or
        written other fields. Its parts are then checked against the input, one by one.
        """
        try:
            before = json.loads((self.state / "job.json").read_bytes())
            change = _change(before, json.loads(json.dumps(job)))
        except FileNotFoundError:
            return False
        except (ValueError, KeyError, TypeError):
            change = "its record of the job is damaged"
        if change:
            raise BatchError(f"{self.path} cannot be resumed, since {change}; delete it or name another folder.")
        return all(before.get(name) == job[name] for name in ("version", "fields"))

    def stop(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)

    def check(self) -> None:
        """Raise in a worker that has no business here."""
        if not self.scratch.is_dir():
            raise BatchError(
                f"A worker cannot see this run in {self.path}; "
                "give every worker that folder under that path, and run one batch in it at a time."
            )

    def keep(self, path: Path, content: str | bytes) -> None:
        self.check()
        files.write(path, content, scratch=self.scratch)

    def write_part(self, name: str, records: Sequence[Record], schema: Record) -> None:
        if records:
            part, content = self._part(name), FORMATS[self.format].write(records, schema)
            if not part.exists() or part.read_bytes() != content:
                self.keep(part, content)
        errors = [_told(record) for record in records if record["error"]]
        self.keep(self.receipts / name, json.dumps(Tally(len(records), len(errors), next(iter(errors), None))))

    def write_counts(self, name: str, counts: Mapping[str, int]) -> None:
        """What a part adds to the totals. It is written before the part's receipt, which vouches for both."""
        self.keep(self.receipts / f"{name}.counts", json.dumps(counts))

    def counts(self, name: str) -> dict[str, int]:
        return dict(json.loads((self.receipts / f"{name}.counts").read_bytes()))

    def unchecked_part(self, name: str, schema: Record) -> list[Record]:
        """The records of a part that has no receipt, if there is one. Fields that it predates are null."""
        try:
            records = FORMATS[self.format].read(self._part(name).read_bytes())
            return [completed(record, schema) for record in records]
        except (OSError, ValueError, TypeError, AttributeError):
            return []

    def forget_shard(self, shard: int) -> None:
        """Have a shard's parts checked again."""
        for receipt in [self.receipts / f"{shard}.blocks", *self.receipts.glob(f"{part_name(shard)}-*")]:
            receipt.unlink(missing_ok=True)

    def tally(self, name: str) -> Tally | None:
        """A part's counts, or None while it is yet to be written."""
        if not (self.receipts / name).exists():
            return None
        tally = Tally(*json.loads((self.receipts / name).read_bytes()))
        return tally if not tally.records or self._part(name).exists() else None

    def parts(self) -> list[str]:
        return sorted(path.name for path in self.receipts.iterdir() if not path.suffix)

    def end_shard(self, shard: int, blocks: int) -> None:
        self.keep(self.receipts / f"{shard}.blocks", str(blocks))

    def has_shard(self, shard: int) -> bool:
        end = self.receipts / f"{shard}.blocks"
        return end.exists() and all(self.tally(part_name(shard, block)) for block in range(int(end.read_bytes())))

    def finish(self) -> None:
        shutil.rmtree(self.groups, ignore_errors=True)
        self._remove_parts(kept=[name for name in self.parts() if (self.tally(name) or Tally()).records])
        self.keep(self.path / "_SUCCESS", "")

    def discard(self) -> None:
        """Remove what this job wrote, so that a corrected command can use the folder."""
        self._remove_parts(kept=[])
        shutil.rmtree(self.state, ignore_errors=True)

    def _remove_parts(self, kept: Sequence[str]) -> None:
        for path in set(self.path.glob(f"part-*.{self.format}")) - set(map(self._part, kept)):
            if BATCH_PART.fullmatch(path.name):
                path.unlink(missing_ok=True)

    def _part(self, name: str) -> Path:
        return self.path / f"part-{name}.{self.format}"


def part_name(*numbers: int) -> str:
    """A name that sorts as its numbers do."""
    return "-".join(f"{number:06}" for number in numbers)


def _told(record: Record) -> str:
    """An error record as a sentence."""
    place = [record.get("origin"), record.get("group"), record.get("row") and f"row {record['row']}"]
    return ": ".join(filter(None, [", ".join(filter(None, place)), record["error"].removesuffix(".")])) + "."


def _change(before: Record, now: Record) -> str | None:
    """How one job differs from another, in words."""
    # Release 0.1.0 kept only each input's size and time of last change.
    inputs = "digests" if "digests" in before else "inputs"
    for kind, label in (("options", "the option {}"), (inputs, "the input {}")):
        for name in {**before[kind], **now[kind]}:
            old, new = before[kind].get(name), now[kind].get(name)
            if (kind, name) == ("options", "issues"):
                old, new = (each and _UNSET.sub("", each) for each in (old, new))
            if old != new:
                return (
                    f"{label.format(name)} {'is new' if old is None else 'is gone' if new is None else 'has changed'}"
                )
    return None if list(before["inputs"]) == list(now["inputs"]) else "the inputs are in another order"
