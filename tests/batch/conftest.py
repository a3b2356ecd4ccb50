import csv
import json
import pickle
import random
import sys
import time
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path

import pytest
from click.testing import CliRunner

import gistline
from gistline import batch
from gistline.batch import running
from gistline.cli import main
from gistline.grouping.issues_file import parse

_WORDS = "river bridge barrier mayor harbour engine vaccine market school council battery signal".split()
_SAID = [
    "The battery drains overnight.",
    "My parcel arrived crushed.",
    "The courier was rude.",
    "It costs far too much money.",
    "The sound is wonderful.",
    "Der Akku ist nach einer Stunde leer.",
    "We took it to the lake.",
]
_CODEBOOK = """\
[00000a] Battery: battery
    [00000b] problem: The battery drains overnight.
[00000c] Delivery: courier
    [00000d] problem: My parcel arrived crushed.
[00000e] Price:
    name: Price
[00000f] Zebras: zebra
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class InProcess:
    """A lone worker in this process, which has the models loaded. Its tasks are pickled, as any worker's are."""

    size = 1

    def submit(self, task):
        pickle.loads(pickle.dumps(task))()
        done = Future()
        done.set_result(None)
        return done


@pytest.fixture(autouse=True)
def lone_worker_in_process(monkeypatch):
    """Any other number of workers, and a command that is started as a process, get real ones."""
    local = running.local
    monkeypatch.setattr(running, "local", lambda count: nullcontext(InProcess()) if count == 1 else local(count))


@pytest.fixture
def command():
    return lambda *arguments: CliRunner().invoke(main, ["batch", *arguments, "--workers", "1"], catch_exceptions=False)


@pytest.fixture
def write_rows():
    """Writes a JSON Lines file of distinct texts."""

    def write(name, count, sentences):
        chance = random.Random(name)
        stock = [f"The {' '.join(chance.choices(_WORDS, k=5))} opened in {year}." for year in range(1000, 3000)]
        with Path(name).open("w") as file:
            for n in range(count):
                text = " ".join(chance.sample(stock, sentences))
                file.write(json.dumps({"id": f"r{n}", "shop": f"shop {n % 7}", "text": text}) + "\n")

    return write


@pytest.fixture
def codebook():
    """It is in codebook.txt too."""
    Path("codebook.txt").write_text(_CODEBOOK)
    return parse(_CODEBOOK)


@pytest.fixture
def write_reviews():
    """Writes a CSV file with titles, blanks, non-answers, and rows that were exported twice or edited."""

    def write(name, count, seed=0, padding=0):
        chance, rows = random.Random(f"{name}{seed}"), []
        for n in range(count):
            text, title = " ".join(chance.sample(_SAID, chance.randint(1, 3))), chance.choice([*[""] * 5, _SAID[0]])
            if chance.random() < 0.15:
                text, title = chance.choice(["", "N/A"]), ""
            row = [f"R{name[0]}{n}", f"2024-05-{chance.randint(10, 12)}", f"shop {n % 3}", title, text, " " * padding]
            if rows and chance.random() < 0.15:
                row = chance.choice([(earlier := chance.choice(rows)), earlier, [earlier[0], *row[1:]]])
            rows.append(row)
        with Path(name).open("w", newline="") as file:
            csv.writer(file).writerows([["id", "date", "shop", "title", "text", "spare"], *rows])

    return write


@pytest.fixture
def assert_as_brief(records):
    """Checks a folder's rows, their words and their totals against a briefing of all the rows."""

    def check(folder, read, **options):
        briefing = gistline.brief(read, **options)
        written, totals = records(folder), batch.totals(folder)
        places = {(row.origin, row.row): row for row in read}
        rows = [(places.pop((one["origin"], one["row"])), one) for one in written]
        assert [row.id for row, one in rows if one["status"] != "repeated"] == [row.id for row in briefing.sources]
        for status in ("set_aside", "repeated"):
            assert {row.id for row, one in rows if one["status"] == status} == set(getattr(briefing, status))
            assert getattr(totals, status) == len(getattr(briefing, status))
        assert totals.counted == len(briefing.sources) - len(briefing.set_aside)
        assert totals.without_theme == len(briefing.unassigned) + len(briefing.general)
        findings = [point for theme in briefing.issues for point in theme.points]
        for field, issues in (("themes", briefing.issues), ("findings", findings)):
            assert {each.id: (each.label, each.kind, each.count, each.share) for each in getattr(totals, field)} == {
                issue.id: (issue.label, issue.kind, len(issue.documents), issue.share) for issue in issues
            }
            for issue in issues:
                own = [(row, code) for row, one in rows for code in one[field] if code["id"] == issue.id]
                assert sorted(row.id for row, _ in own) == sorted(issue.documents)
                placed = [(row, code) for row, code in own if code["start"] is not None]
                assert {row.id: (code["start"], code["end"]) for row, code in placed} == briefing.cues(issue)
                assert all(row.text[code["start"] : code["end"]] == code["text"] for row, code in placed)
        return briefing

    return check


@pytest.fixture
def records():
    def read(folder):
        return [
            json.loads(line) for part in sorted(Path(folder).glob("part-*")) for line in part.read_bytes().splitlines()
        ]

    return read


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)

    return wait


@pytest.fixture
def gated(tmp_path, monkeypatch):
    """Flags under which a worker that meets the word "gate" notes its process id, and waits while `shut` exists."""
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "shut").touch()
    (tmp_path / "gate.py").write_text(
        "import os, pathlib, time\n"
        "HERE = pathlib.Path(__file__).parent\n"
        "def count(text):\n"
        "    while 'gate' in text and (HERE / 'shut').exists():\n"
        "        (HERE / f'waiting-{os.getpid()}').touch()\n"
        "        time.sleep(0.02)\n"
        "    return len(text.split())\n"
    )
    with (tmp_path / "rows.jsonl").open("w") as file:
        for n in range(240):  # About eight blocks, with the gate in the fifth.
            text = "The gate is shut." if n == 130 else f"Row {n} is here.{' ' * 4_000}It ends here."
            file.write(json.dumps({"id": f"r{n}", "text": text}) + "\n")
    yield ["rows.jsonl", "--method", "lead", "--tokens", "4", "--count-tokens", "gate:count"]
    sys.modules.pop("gate", None)
