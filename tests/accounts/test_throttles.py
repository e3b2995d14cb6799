import pytest

from charmanager.accounts.addresses import client_address


def test_open_routes_are_limited_for_each_address_with_no_query(client, settings, django_assert_num_queries):
    settings.PUBLIC_CALLS_PER_MINUTE = 2
    with django_assert_num_queries(0):
        answers = [client.get("/api/open/", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 0 < int(answers[2]["Retry-After"]) <= 60
    assert client.get("/api/open/", REMOTE_ADDR="192.0.2.1").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"),
        (2, "192.0.2.1", "192.0.2.1"),
        (1, "2001:db8::1234", "2001:db8::"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "nonsense", "unknown"),
    ],
)
def test_only_our_proxies_say_who_is_calling(rf, settings, proxies, forwarded, address):
    settings.PROXY_COUNT = proxies
    assert client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address
