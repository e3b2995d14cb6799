import gzip

import pytest
from django.templatetags.static import static

from charmanager.site.assets import static_fingerprint

pytestmark = pytest.mark.django_db
GZIP = {"Accept-Encoding": "gzip"}


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "192.168.1.20:8000", "10.0.0.255", "[::1]:8000"])
def test_localhost_and_ip_addresses_are_served(client, host):
    assert client.get("/healthz", HTTP_HOST=host).status_code == 200


@pytest.mark.parametrize("host", ["example.org", "192.168.1.20.example.org", "bad host"])
def test_other_names_are_told_about_the_setting(client, host):
    response = client.get("/contact/", HTTP_HOST=host)
    assert response.status_code == 400
    assert "CHARMANAGER_URL" in response.text


def test_pages_allow_no_inline_or_outside_code(client):
    policy = client.get("/contact/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy.split("; ")
    assert "unsafe" not in policy


def test_text_is_compressed_and_pictures_are_not(client):
    assert b"<h1>Contact</h1>" in gzip.decompress(client.get("/contact/", headers=GZIP).content)
    assert b"body" in gzip.decompress(client.get(static("css/site.css"), headers=GZIP).getvalue())
    picture = client.get(static("drf_spectacular_sidecar/swagger-ui-dist/favicon-32x32.png"), headers=GZIP)
    assert picture.getvalue().startswith(b"\x89PNG")


def test_static_files_are_kept_for_good_at_an_address_that_follows_their_content(client, tmp_path):
    assert "immutable" in client.head(static("css/site.css"))["Cache-Control"]
    (tmp_path / "site.css").write_text("old")
    before = static_fingerprint(tmp_path)
    assert static_fingerprint(tmp_path) == before
    (tmp_path / "site.css").write_text("new")
    assert static_fingerprint(tmp_path) != before


def test_a_body_over_the_limit_is_refused_with_the_limit(client):
    def post(path, size):
        return client.post(path, b"x" * size, content_type="text/plain")

    limit = 2 * 1024 * 1024
    assert post("/accounts/login/", limit).status_code == 200
    page, api = post("/accounts/login/", limit + 1), post("/api/v1/evaluate/", limit + 1)
    assert page.status_code == api.status_code == 413
    assert "at most 2 MB" in page.text
    assert "at most 2 MB" in api.json()["detail"]


def test_a_mangled_session_cookie_is_no_session(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert client.get("/accounts/password/change/", HTTP_COOKIE=r'sessionid="abcdefgh\000"').status_code == 302
