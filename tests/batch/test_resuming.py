import os
import signal
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from gistline import GistlineError, batch

BATCH = [sys.executable, "-m", "gistline", "batch"]


def written():
    return {part.name: part.stat().st_mtime_ns for part in Path("out").glob("part-*")}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["kill", "ctrl-c", "kill a worker"])
def test_a_stopped_run_resumes_with_no_row_lost_or_doubled(gated, records, wait_for, command, ending):
    started = [*BATCH, *gated, "-o", "out", "--workers", "2"]
    process = subprocess.Popen(started, stderr=subprocess.PIPE, text=True, start_new_session=True)
    try:
        wait_for(lambda: any(Path().glob("waiting-*")))
        if ending == "kill":
            process.kill()
        elif ending == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            os.kill(int(next(Path().glob("waiting-*")).name.split("-")[1]), signal.SIGKILL)
        said = process.communicate(timeout=60)[1]  # The pipe closes only once every worker has gone too.
    finally:
        Path("shut").unlink()
    assert "Traceback" not in said
    assert {"kill": "", "ctrl-c": "Interrupted", "kill a worker": "to resume"}[ending] in said
    assert 0 < len(records("out")) < 240
    assert not Path("out/_SUCCESS").exists()
    before = written()

    assert command(*gated, "-o", "out").exit_code == 0
    assert [record["id"] for record in records("out")] == [f"r{n}" for n in range(240)]
    assert before.items() & written().items(), "finished work is not done again"


@pytest.mark.parametrize("group_by", [None, "shop"])
def test_a_deleted_part_is_written_again(write_rows, records, group_by):
    write_rows("rows.jsonl", 14, sentences=5)
    batch.run("rows.jsonl", output="out", group_by=group_by, workers=1)
    before = records("out")
    Path("out", min(written())).unlink()
    batch.run("rows.jsonl", output="out", group_by=group_by, workers=1)
    assert records("out") == before


@pytest.mark.parametrize(
    ("change", "options", "said"),
    [
        (lambda: None, {"words": 6}, "the option words has changed"),
        (lambda: None, {"words": 5, "method": "lead"}, "the option method is new"),
        (lambda: Path("in/a.txt").write_text("Cows give fresh milk."), {"words": 5}, "a.txt has changed"),
        (lambda: Path("in/c.txt").write_text("Hens lay eggs."), {"words": 5}, "c.txt is new"),
        (lambda: Path("in/b.txt").unlink(), {"words": 5}, "b.txt is gone"),
    ],
)
def test_changed_inputs_or_options_are_refused(change, options, said):
    Path("in").mkdir()
    for name in "ab":
        Path(f"in/{name}.txt").write_text("Bees make honey.")
    batch.run("in", output="out", words=5, workers=1)
    before = written()
    change()
    with pytest.raises(GistlineError, match=said):
        batch.run("in", output="out", workers=1, **options)
    assert written() == before
    assert Path("out/_SUCCESS").exists()


def test_an_input_is_known_by_its_content_and_not_its_time(write_rows):
    write_rows("rows.jsonl", 9, sentences=2)
    rows = Path("rows.jsonl")
    batch.run(rows, output="out", workers=1)
    status, before = rows.stat(), written()
    lines = rows.read_bytes().splitlines(keepends=True)
    rows.write_bytes(b"".join(reversed(lines)))
    os.utime(rows, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(GistlineError, match=r"rows\.jsonl has changed"):
        batch.run(rows, output="out", workers=1)
    rows.write_bytes(b"".join(lines))
    assert batch.run(rows, output="out", workers=1).records == 9
    assert written() == before


def test_a_second_batch_is_refused_and_the_first_goes_on(gated, records, wait_for, command):
    first = subprocess.Popen([*BATCH, *gated, "-o", "out", "--workers", "1"], stderr=subprocess.PIPE, text=True)
    try:
        wait_for(lambda: any(Path().glob("waiting-*")))
        second = command(*gated, "-o", "out")
    finally:
        Path("shut").unlink()
    assert (second.exit_code, "Another batch is writing to" in second.stderr) == (1, True)
    assert first.communicate(timeout=60)[1] == "gistline: out holds 240 records.\n"
    assert [record["id"] for record in records("out")] == [f"r{n}" for n in range(240)]


def test_a_table_at_an_address_may_be_re_sorted_between_runs(write_rows, records):
    write_rows("rows.jsonl", 120, sentences=50)
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            address = f"http://127.0.0.1:{server.server_port}/rows.jsonl"
            batch.run(address, output="out", method="lead", workers=1)
            Path("out", max(written())).unlink()
            Path("rows.jsonl").write_bytes(b"".join(reversed(Path("rows.jsonl").read_bytes().splitlines(True))))
            batch.run(address, output="out", method="lead", workers=1)
        finally:
            server.shutdown()
    assert [record["id"] for record in records("out")] == [f"r{n}" for n in reversed(range(120))]
