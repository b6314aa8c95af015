"""Long runs: processes, cancelling, going on, and a real Dask cluster."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from support import refusal

import rubezh
from rubezh.lab import checkpoints, crews

VARY = ["red.infantry=1..100", "blue.infantry=1..40"]
KILLED_IN_MID_WRITE = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE pieces SET result = zeroblob(length(result))")
db.execute("INSERT INTO pieces VALUES (2, zeroblob(400000))")
os._exit(9)
"""


class CancelledError(Exception):
    pass


def cancel_after(items):
    def progress(done, total):
        if done >= items:
            raise CancelledError

    return progress


def swept(vary=VARY, processes=1, **options):
    """The findings, and the progress that was reported."""
    steps = []
    lab = rubezh.Lab(processes=processes, progress=lambda *step: steps.append(step))
    return lab.sweep(vary, **options).to_dict(), steps


@pytest.fixture
def stopped(tmp_path):
    """A sweep's whole result, and the checkpoint of the same sweep, stopped after two pieces."""
    whole, steps = swept()
    with pytest.raises(CancelledError):
        rubezh.Lab(processes=2, progress=cancel_after(steps[1][0])).sweep(VARY)
    (checkpoint,) = (tmp_path / "home" / "lab").iterdir()
    return whole, steps, checkpoint


def test_a_cancelled_study_goes_on_from_where_it_stopped(stopped):
    whole, steps, checkpoint = stopped
    assert steps[-1] == (4000, 4000) and len(steps) > 2
    assert swept(processes=2) == (whole, steps[2:])
    assert not checkpoint.exists()


def test_a_kill_in_mid_write_loses_only_that_write(stopped):
    whole, steps, checkpoint = stopped
    assert subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, checkpoint]).returncode == 9
    assert swept() == (whole, steps[2:])


def test_a_damaged_checkpoint_is_started_afresh(stopped):
    whole, steps, checkpoint = stopped
    checkpoint.write_bytes(b"rubbish" * 500)
    assert swept() == (whole, steps)


def test_other_inputs_or_another_build_share_no_pieces(stopped, monkeypatch):
    whole, steps, _ = stopped
    assert swept(set={"artillery.effect": 3})[1] == steps
    assert swept(set={"hex.terrain": 0})[1] == steps
    monkeypatch.setattr(checkpoints, "build_digest", lambda: "another")
    assert swept() == (whole, steps)


def test_a_study_runs_with_nowhere_to_save(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "SAVE_EVERY_SECONDS", 0)
    (tmp_path / "file").touch()
    study = rubezh.Lab(processes=1, home=tmp_path / "file").sweep(VARY)
    assert study.to_dict() == swept()[0]


def test_a_search_goes_on_too():
    whole = rubezh.Lab(processes=1).best(30).to_dict()
    with pytest.raises(CancelledError):
        rubezh.Lab(processes=1, progress=cancel_after(300)).best(30)
    steps = []
    again = rubezh.Lab(processes=2, progress=lambda done, _: steps.append(done)).best(30)
    assert again.to_dict() == whole and steps[0] > 300


def test_selfplay_goes_on_in_a_new_process():
    series = "first-war", "random", 4, "one"
    with pytest.raises(CancelledError):
        rubezh.selfplay(*series, progress=cancel_after(2))
    script = f"import rubezh; print(rubezh.selfplay(*{series}, progress=print).winners)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["3 4", "4 4", str(rubezh.selfplay(*series).winners)]


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    with (folder / "dask.log").open("ab") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def test_a_cluster_gives_identical_results_though_a_worker_is_killed(folder, command, monkeypatch):
    from distributed import Client

    vary = ["red.infantry=1..200", "blue.infantry=1..100"]
    series = "selfplay", "first-war", "--games", 2, "--seed", "s", "--format", "json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask(folder, "scheduler", "--port", "0"))
        worker = "worker", "--nthreads", "1", "--no-nanny"
        workers = [stack.enter_context(dask(folder, *worker)) for _ in range(2)]
        expected = swept(vary)[0], command(*series, "--processes", 1)[1]
        while not (folder / "scheduler.json").exists():
            assert scheduler.poll() is None, (folder / "dask.log").read_text()
            time.sleep(0.1)
        with Client(scheduler_file="scheduler.json", timeout=300, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=300)
            address = client.scheduler.address

        def kill_halfway(done, total):
            if done * 2 >= total:
                workers[0].kill()

        found = rubezh.Lab(scheduler=address, progress=kill_halfway).sweep(vary).to_dict()
        assert workers[0].wait(300) != 0 and workers[1].poll() is None
        assert found == expected[0]
        assert json.loads(command(*series, "--scheduler", address)[1]) == json.loads(expected[1])
        monkeypatch.setattr(crews, "build_digest", lambda: "another")
        error = refusal(rubezh.Lab(scheduler=address).sweep, "red.infantry=1..2")
        assert error.problems[0].cause == "other_build"


def test_a_missing_extra_is_named(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, errors = command("lab", "luck", "--scheduler", "unused")
    assert status == 2 and "[cluster]" in errors
