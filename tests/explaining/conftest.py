import pytest

import bats


@pytest.fixture(scope="session")
def notice():
    return (
        "We are moving to a new office in March. It is close to the station.\n\n"
        "Notwithstanding the aforementioned relocation, employees whose contractual obligations necessitate physical "
        "attendance are required to submit documentation to the facilities department, which will subsequently "
        "determine the allocation of workstations. Please pack your desk by Friday."
    )


@pytest.fixture(scope="session", params=["default", "paper"])
def model(request):
    return bats.load(request.param)
