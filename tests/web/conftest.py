import pytest

from web.support import Served


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """One `lowlands web` for all the tests that leave it running."""
    with Served(tmp_path_factory.mktemp("games")) as server:
        yield server


@pytest.fixture
def page(chromium, served):
    """A tab at 1366 by 768. An error of a script, or a request to another site, fails the test."""
    tab = chromium.new_page(base_url=served.address, viewport={"width": 1366, "height": 768})
    faults = []
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("request", lambda sent: sent.url.startswith(served.address) or faults.append(sent.url))
    yield tab
    assert faults == []
