import pytest
from django.test import Client

from tests.curating import make_curator


@pytest.fixture
def curator(db):
    """The client of someone who is in the Curators group, and no superuser."""
    client = Client()
    client.force_login(make_curator())
    return client
