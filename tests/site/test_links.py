import pytest

from charmanager.accounts.links import link_to_send
from charmanager.site.network import LISTENING_ON
from tests.cli.test_banner import adapters as adapters


@pytest.mark.parametrize(
    ("listening", "browser", "host", "origin", "is_local"),
    [
        ("0.0.0.0", "127.0.0.1", "127.0.0.1:8000", "http://192.168.1.20:8000", False),
        ("0.0.0.0", "127.0.0.1", "0.0.0.0:8000", "http://192.168.1.20:8000", False),
        ("::", "::ffff:127.0.0.1", "localhost:8000", "http://192.168.1.20:8000", False),
        ("0.0.0.0", "10.8.0.9", "10.8.0.2:8000", "http://10.8.0.2:8000", False),
        ("127.0.0.1", "127.0.0.1", "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("::1", "::1", "[::1]:8000", "http://[::1]:8000", True),
        pytest.param("0.0.0.0", "172.18.0.1", "127.0.0.1:8000", "http://127.0.0.1:8000", True, id="in a container"),
    ],
)
def test_a_link_works_for_others_or_says_that_it_does_not(rf, listening, browser, host, origin, is_local):
    request = rf.get("/", HTTP_HOST=host, REMOTE_ADDR=browser, **{LISTENING_ON: (listening, 8000)})
    link = link_to_send(request, "/s/abc/")
    assert (link.url, link.is_local) == (f"{origin}/s/abc/", is_local)
