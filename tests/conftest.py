import os
import shlex
import shutil
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from bats.cli import app

settings.register_profile(
    "quick", derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def absent():
    """Call with a reason when something a test needs is not here. CI must have everything."""
    return pytest.fail if os.environ.get("BATS_NO_SKIPS") else pytest.skip


@pytest.fixture(scope="session")
def data(absent):
    """The folder of corpora."""
    folder = os.environ.get("BATS_DATA")
    if not folder or not Path(folder).is_dir():
        absent("needs the corpora: set BATS_DATA to their folder")
    return Path(folder)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, stdin=None):
        arguments = [*shlex.split(line), *map(str, more)]
        return CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def rated():
    """Made-up sentences whose rating grows with their length and their hard words."""
    random = Random(0)
    easy = "dog cat house tree water bread child road door garden boat milk".split()  # noqa: SIM905
    hard = "jurisdiction paradigm stipulation hypothesis remuneration conjecture ambiguity protocol".split()  # noqa: SIM905
    rows = []
    for _ in range(160):
        length, rate = random.randint(2, 9), random.random()
        nouns = [random.choice(hard if random.random() < rate else easy) for _ in range(length)]
        text = f"The {nouns[0]} needs the {' of the '.join(nouns[1:])}."
        rows.append((text, 10 + length + 2 * sum(noun in hard for noun in nouns) + random.gauss(0, 0.5)))
    return pd.DataFrame(rows, columns=["text", "score"])


@pytest.fixture(scope="session")
def prose():
    """Paragraphs of ordinary prose, from easy to hard."""
    return Path(__file__).with_name("prose.txt").read_text(encoding="utf-8").strip().split("\n\n")


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, which other modules' tests need
def browser(absent):
    """A real headless Chromium."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        absent("needs chromium on the PATH")
    quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=[f"--disable-{part}" for part in quiet])
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A fresh tab. The test fails if a script throws, a dialog opens or the page's security policy is broken."""
    tab, faults = browser.new_page(), []
    tab.set_default_timeout(20_000)
    tab.on("pageerror", faults.append)
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    tab.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    yield tab
    tab.close()
    assert not faults
