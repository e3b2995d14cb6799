"""A real server, and callers on a poor network."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.cli.conftest import Installation
from tests.conftest import PASSWORD

FIGURE = json.dumps({"text": "Brand, ST 12, DX 12, IQ 8"}).encode()
PREVIEW = "/api/v1/import/preview/"


@pytest.fixture(scope="module")
def server(tmp_path_factory, migrated_sqlite_file):
    site = Installation(tmp_path_factory.mktemp("site"))
    site.env["DATABASE_URL"] = ""
    if migrated_sqlite_file:
        site.copy_tables(migrated_sqlite_file)
    with site.serving() as visitor:
        visitor.submit("/accounts/signup/", username="alice", password1=PASSWORD, password2=PASSWORD)
        yield visitor
    assert "Traceback" not in visitor.log.read_text()


def begin_post(server, path, headers, body):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", *(f"{name}: {value}" for name, value in headers.items())]
    connection.sendall("\r\n".join([*lines, "", ""]).encode() + body)
    return connection


def answer_on(connection):
    (response := HTTPResponse(connection)).begin()
    return response.status, response.read().decode()


@pytest.mark.parametrize("chunked", [False, True], ids=["declared", "chunked"])
def test_a_form_that_is_cut_off_saves_nothing(server, chunked):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', server.get("/accounts/tokens/"))[1]
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": server.cookie_header()}
    part = f"csrfmiddlewaretoken={token}&name=Severed".encode()
    if chunked:
        headers["Transfer-Encoding"], part = "chunked", b"%x\r\n%s\r\n" % (len(part), part)
    else:
        headers["Content-Length"] = len(part) + 100

    with begin_post(server, "/accounts/tokens/", headers, part) as connection:
        connection.shutdown(socket.SHUT_WR)
        status, text = answer_on(connection)

    assert (status, "Only part of what you sent arrived" in text) == (400, True)
    assert "Severed" not in server.get("/accounts/tokens/")


def test_a_chunked_body_is_read_and_held_to_the_limit(server):
    def post(*chunks):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
            connection.request("POST", PREVIEW, iter(chunks), {"Content-Type": "application/json"})
            response = connection.getresponse()
            return response.status, json.load(response)

    status, readings = post(FIGURE[:9], FIGURE[9:])
    assert (status, readings[0]["sheet"]["name"]) == (200, "Brand")
    assert post(FIGURE, *[b" " * 1_000_000] * 3)[0] == 413


def test_stalled_uploads_hold_up_nobody_and_can_still_finish(server):
    headers = {"Content-Type": "application/json", "Content-Length": len(FIGURE)}
    with ExitStack() as stack:
        stalled = [stack.enter_context(begin_post(server, PREVIEW, headers, FIGURE[:9])) for _ in range(12)]

        assert server.get("/healthz") == "ok\n"

        for each in stalled:
            each.sendall(FIGURE[9:])
        assert {answer_on(each)[0] for each in stalled} == {200}


def test_more_pdfs_than_slots_are_all_made(server):
    def download(_):
        with server.open("/blank-sheets/?as=record") as response:
            return response.read()[:5]

    with ThreadPoolExecutor(5) as pool:
        assert set(pool.map(download, range(5))) == {b"%PDF-"}
