import pytest


@pytest.fixture(scope="session")
def source():
    return [
        f"Notwithstanding considerable institutional opposition, the {noun} was unanimously ratified by the consortium."
        for noun in ("treaty", "budget", "proposal", "merger", "charter", "schedule", "statute", "amendment")
    ]


@pytest.fixture(scope="session")
def plain():
    return [
        f"They said yes to the {noun}." for noun in ("deal", "sum", "plan", "move", "rules", "day", "law", "change")
    ]
