import pytest

from fuzz.campaign import Campaign


@pytest.fixture
def campaign(request):
    return Campaign(request.node.name, is_long=request.param)
