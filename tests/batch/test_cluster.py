"""A real Dask scheduler and two worker processes, all on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import gistline
from gistline import GistlineError, batch
from gistline.batch import workers

pytestmark = pytest.mark.skipif(
    not find_spec("distributed") and "GISTLINE_NO_SKIPS" not in os.environ,
    reason="needs the cluster extra: pip install '.[cluster]'",
)
BATCH = [sys.executable, "-m", "gistline", "batch"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path, wait_for):
    """The scheduler's address, and the workers by process id. They run in another folder than the command does."""
    from distributed import Client

    home = tmp_path / "cluster"
    home.mkdir()
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
        processes.append(subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "address.json")
        wait_for(lambda: (home / "address.json").exists() and (home / "address.json").read_text().endswith("}"))
        address = json.loads((home / "address.json").read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", str(home))
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, {process.pid: process for process in processes[1:]}
    finally:
        for process in processes:
            process.kill()
            process.wait()


def parts(folder):
    return {part.name: part.read_bytes() for part in Path(folder).glob("part-*")}


def test_a_cluster_that_loses_a_worker_writes_what_one_machine_writes(
    cluster, gated, records, wait_for, write_rows, command
):
    address, processes = cluster
    run = subprocess.Popen([*BATCH, *gated, "-o", "far", "--scheduler", address], stderr=subprocess.PIPE, text=True)
    try:
        wait_for(lambda: any(Path().glob("waiting-*")) or run.poll() is not None)
        victim = processes[int(next(Path().glob("waiting-*")).name.split("-")[1])]
        victim.kill()
        victim.wait()
        assert 0 < len(records("far")) < 240
        Path("shut").unlink()
        assert run.communicate(timeout=120)[1] == "gistline: far holds 240 records.\n"
    finally:
        run.kill()
    assert command(*gated, "-o", "near").exit_code == 0
    assert [record["id"] for record in records("far")] == [f"r{n}" for n in range(240)]
    assert parts("far") == parts("near")

    write_rows("shops.jsonl", 21, sentences=5)
    assert batch.run("shops.jsonl", output="far-shops", group_by="shop", scheduler=address) == (7, 0, None)
    batch.run("shops.jsonl", output="near-shops", group_by="shop", workers=1)
    assert parts("far-shops") == parts("near-shops")

    options = {"group_by": "shop", "where": {"shop": ["shop 1", "shop 2"]}, "kind": "feedback", "by": "id"}
    assert batch.run("shops.jsonl", output="far-two", scheduler=address, **options) == (2, 0, None)
    batch.run("shops.jsonl", output="near-two", workers=1, **options)
    assert parts("far-two") == parts("near-two")


def test_a_cluster_sorts_rows_as_one_process_does(cluster, write_reviews, codebook, assert_as_brief):
    write_reviews("a.csv", 1100, padding=300)
    ids = {"id": "id"}
    batch.run("a.csv", output="far", column=ids, issues=codebook, scheduler=cluster[0])
    batch.run("a.csv", output="near", column=ids, issues=codebook, workers=1)
    assert_as_brief("far", gistline.read("a.csv", column=ids), issues=codebook)
    assert len(parts("far")) == 3
    assert parts("far") == parts("near")


def test_a_scheduler_that_does_not_answer_gets_a_message(monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 0.3)
    Path("a.txt").write_text("Bees make honey.")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(GistlineError, match="No Dask scheduler answers"):
            batch.run("a.txt", output="out", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not Path("out").exists()
