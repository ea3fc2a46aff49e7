import io
import itertools
import os
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import pandas as pd
import psutil
import pytest

import bats
from bats.running import workers
from bats.running.options import Setup


@pytest.fixture(scope="module")
def many(prose):
    """Enough texts for three batches."""
    return [f"{prose[number % 2][: 20 + number % 50]} {number}." for number in range(2_100)]


def test_two_workers_give_what_one_does_with_a_custom_catalogue(many, tmp_path):
    bats.catalogue.create(tmp_path / "rules")
    one, two = (bats.labels(many, workers=count, catalogue=tmp_path / "rules") for count in (1, 2))
    pd.testing.assert_frame_equal(one, two)
    one, two = (bats.score(iter(many), workers=count) for count in (1, 2))
    pd.testing.assert_frame_equal(one, two, check_exact=True)


def test_a_dead_worker_is_an_error_and_leaves_no_file(many, run, tmp_path):
    bats.catalogue.create("rules")
    with (tmp_path / "rules/labeling_functions/__init__.py").open("a") as code:
        code.write("\ndef question_marks(doc):\n    import os\n    os._exit(9)\n")
    pd.DataFrame({"text": many}).to_csv("texts.csv", index=False)
    result = run("measures texts.csv --only question_marks --catalogue rules --workers 2 -o out.csv")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "A worker died" in result.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"rules", "texts.csv"}
    assert len(pd.read_csv(io.StringIO(run("readability texts.csv --only fkgl --workers 2").stdout))) == len(many)


@pytest.mark.parametrize(
    ("call", "unwanted"),
    [
        ("", {"numpy", "pandas", "spacy"}),
        (
            "bats.readability('A dog barks.', only=['fkgl', 'smog'])",
            {"spacy", "loky", "sklearn", "rich", "narwhals", "requests"},
        ),
        ("bats.score(['A dog barks.'] * 50)", {"loky", "sklearn", "snorkel", "matplotlib"}),
    ],
)
def test_only_what_the_work_needs_is_loaded(call, unwanted):
    program = f"import bats, sys\n{call}\nprint(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not unwanted & set(loaded.split())


def python(program):
    return subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


COUNTING = """
import multiprocessing, bats.running.pool
def count(workers=2):
    return int(bats.readability(["A dog barks."] * 2100, only=["counts"], workers=workers).words.sum())
"""


def test_a_child_process_can_run_after_its_parent_did():
    program = f"""{COUNTING}
print(count(), flush=True)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(*pool.map_async(count, [2, None]).get(120), flush=True)
child = multiprocessing.get_context("fork").Process(target=lambda: print(count(), flush=True))
child.start()
child.join(120)
print(count())
"""
    assert python(program).communicate(timeout=300)[0].split() == ["6300"] * 5


def test_workers_end_when_their_parent_is_killed():
    with python(f"{COUNTING}\nbats.running.pool.IDLE_SECONDS = None\nprint(count(), flush=True)\ninput()") as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert len(children) >= 2
    for _ in range(600):  # an orphan may stay listed as a zombie, which `wait` cannot tell from the living
        if not any(map(is_alive, children)):
            return
        time.sleep(0.1)
    pytest.fail("a worker lives on")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_calls_that_overlap_in_threads_give_blas_its_threads_back(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    program = """
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from threadpoolctl import threadpool_info
from bats.running.options import Setup

def blas_threads():
    return max(library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas")

first_in, second_in, before = Event(), Event(), blas_threads()
with ThreadPoolExecutor() as threads:
    first = threads.submit(Setup({}).results, lambda _: first_in.set() or second_in.wait() and blas_threads(), "One.")
    first_in.wait()
    (during,) = Setup({}).results(lambda _: second_in.set() or first.result()[0], "Two.")
    print(during, blas_threads() == before)
"""
    assert python(program).communicate(timeout=120)[0].split() == ["1", "True"]


@pytest.mark.parametrize(
    ("seconds_a_batch", "batches", "on_gpu", "batches_here"),
    [
        (0.1, 30, False, 30),
        (0.5, 30, False, 2),
        (10, 5, False, 5),
        (10, 6, False, 2),
        (0.1, 48, False, 0),
        (10, 48, True, 48),
    ],
)
def test_a_pool_starts_only_when_it_pays(monkeypatch, seconds_a_batch, batches, on_gpu, batches_here):
    clock = itertools.count(0, seconds_a_batch)
    monkeypatch.setattr(workers, "time", SimpleNamespace(perf_counter=lambda: next(clock)))
    monkeypatch.setattr(workers, "BATCH_TEXTS", 1)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)

    def where(texts):
        return os.getpid()

    where.model = SimpleNamespace(on_gpu=on_gpu)
    assert Setup({}).results(where, ["Go."] * batches).count(os.getpid()) == batches_here


def test_a_bar_is_drawn_only_if_wanted(capsys):
    bats.readability(["Go."] * 3, only=["fkgl"])
    assert capsys.readouterr() == ("", "")
    bats.readability(["Go."] * 3, only=["fkgl"], progress=True)
    output, errors = capsys.readouterr()
    assert "3/3" in errors and not output


@pytest.mark.filterwarnings("error:A worker")
@pytest.mark.parametrize("model", ["quick", "deep"])
def test_each_kind_of_model_scores_and_explains_the_same_on_workers(many, monkeypatch, model):
    monkeypatch.setattr(workers, "BATCH_TEXTS", 10)
    one, two = (bats.score(many[:30], model, workers=count) for count in (1, 2))
    pd.testing.assert_frame_equal(one, two, check_exact=True)
    explained = bats.explain(many[:30], model, workers=2)
    assert [each.complexity for each in explained] == pytest.approx(one["complexity"].tolist())
