import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gistline import GistlineError, batch

BATCH = [sys.executable, "-m", "gistline", "batch"]


def written():
    return {part.name: part.stat().st_mtime_ns for part in Path("out").glob("part-*")}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["kill", "ctrl-c", "kill a worker"])
def test_a_stopped_run_resumes_with_no_row_lost_or_doubled(gated, records, wait_for, ending):
    command = [*BATCH, *gated, "-o", "out", "--workers", "2"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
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

    subprocess.run([*command[:-1], "1"], check=True)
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
