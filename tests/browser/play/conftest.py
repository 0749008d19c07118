"""Phones on a room's network: plain HTTP, under a name that is no secure context."""

import pytest

from tests.browser.pages import INSECURE_HOST, visit
from tests.browser.play.tapping import TOUCH
from tests.servers import serving


@pytest.fixture(scope="package")
def room(tmp_path_factory):
    """127.1 is loopback, but the server does not know it as such, so it behaves as under `--lan`."""
    database = f"sqlite:///{tmp_path_factory.mktemp('room') / 'room.sqlite3'}"
    with serving(database, "--host", "127.1", TABLESCRIBE_PUBLIC_URL="") as server:
        yield server


@pytest.fixture
def phone(new_page, room):
    """Opens an address, or a record's play page by one of its links, on a phone of its own."""

    def phone(record, by="scribe", prepare=lambda page: None):
        page = new_page(base_url=room.url.replace("127.1", INSECURE_HOST), **TOUCH)
        prepare(page)
        visit(
            page,
            record if isinstance(record, str) else f"/records/{record.id}/play#token={record.tokens[by]}",
        )
        assert page.evaluate("isSecureContext") is False
        return page

    return phone
