"""A real scheduler and worker processes, on loopback."""

import os
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster


@pytest.fixture(scope="session")
def loopback(tmp_path_factory):
    return {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        "local_directory": tmp_path_factory.mktemp("dask"),
    }


@pytest.fixture(scope="session")
def cluster(loopback):
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as running:
        yield running


@pytest.fixture
def client(cluster):
    with Client(cluster, set_as_default=False) as connected:
        yield connected


@pytest.fixture(scope="session")
def texts():
    subjects = ["The cat", "An intransigent plenipotentiary", "My friend, who lives in Oslo,", "The committee"]
    deeds = ["sat on the mat.", "was repudiated by the consortium.", "ran home. Then it rained.", "met in 2019."]
    return [f"{subject} {deed}" for subject in subjects for deed in deeds]


@pytest.fixture
def start():
    """Start the command in a process of its own, which does not outlive the test."""
    started = []

    def run(*arguments):
        command = [sys.executable, "-m", "bats", *map(os.fspath, arguments)]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate()
