import pytest

NOUNS = ("treaty", "budget", "proposal", "merger", "charter", "schedule", "statute", "amendment")


@pytest.fixture(scope="session")
def source():
    return [
        f"Notwithstanding considerable institutional opposition, the {noun} was unanimously ratified by the consortium."
        for noun in NOUNS
    ]


@pytest.fixture(scope="session")
def plain():
    return [
        f"They said yes to the {noun}." for noun in ("deal", "sum", "plan", "move", "rules", "day", "law", "change")
    ]


@pytest.fixture(scope="session")
def faithful():
    return [f"There was much opposition. But the whole group passed the {noun}." for noun in NOUNS]


@pytest.fixture(scope="session")
def drafts():
    """A paragraph is removed, one is added, a sentence is split, two are merged, and one gets far harder."""
    old = [
        "Thank you for your letter. We got it on Monday.",
        "Applicants who wish to renew a parking permit must complete the renewal form, and they must return the form "
        "to the council office before 5 May.",
        "The library is closed on Sundays. It has a small cafe.",
        "Call us if you need help with the fee.",
        "The office opens at nine. The office shuts at five.",
    ]
    new = [
        old[0],
        "Dogs are welcome in the park. Please keep them on a lead.",
        "To renew a parking permit, fill in the renewal form. Send the form to the council office before 5 May.",
        "Individuals necessitating supplementary assistance regarding remittance of the fee should call the designated "
        "administrative representative.",
        "The office opens at nine and shuts at five.",
    ]
    return old, new
