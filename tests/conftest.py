import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
