import re
import subprocess
import sys
from contextlib import contextmanager

import pytest


@pytest.fixture(scope="session")
def serving():
    """Run `bats serve` on a free port, and give its process and address."""

    @contextmanager
    def serve(*arguments, **settings):
        command = [sys.executable, "-m", "bats", "serve", "--port", "0", *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **settings) as run:
            try:
                greeting = next(line for line in run.stdout if "The editor is at" in line)
                yield run, re.search(r"http://\S+", greeting)[0]
            finally:
                run.terminate()

    return serve


@pytest.fixture(scope="session")
def url(serving):
    with serving("--no-browser", "--isolated") as (_, address):
        yield address
