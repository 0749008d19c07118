import pytest

from tests.projections.club import Club


@pytest.fixture
def club(api, app):
    return Club(api, app)
