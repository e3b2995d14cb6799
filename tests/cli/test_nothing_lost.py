"""Real servers on one database, under strain."""

import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.parse import urlsplit

import psycopg
import pytest

CHANGES = 200
# Gives the whole party an award, and dies once the first character's share has been written.
DIE_MID_AWARD = """
import os, signal
from django.db import connection
from charmanager.operations.once import Intent
from charmanager.party.awards import Share, give
seat = Seat.objects.get(role="gm")
def die_after_a_revision(execute, sql, *rest):
    execute(sql, *rest)
    if sql.startswith('INSERT INTO "characters_revision"'):
        os.kill(os.getpid(), signal.SIGKILL)
connection.execute_wrappers.append(die_after_a_revision)
give(Intent(seat.user, "award"), seat.campaign_id, {each.pk: Share(7) for each in Character.objects.all()}, "Half")
"""


class Demo:
    """The sample campaign, through its GM's token."""

    def __init__(self, site):
        printed = site.run("demo").stdout
        self.password = re.search(r"demo-gm +(\w+)", printed)[1]
        self.url = re.search(r"/campaigns/[\w-]+/", printed)[0]
        self.token = site.run("token", "demo-gm").stdout.strip()

    def call(self, server, path, **body):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        with server.open(f"/api/v1{path}", json.dumps(body).encode() if body else None, headers) as response:
            return json.load(response)

    def party(self, server):
        return [self.call(server, f"/characters/{each['id']}/") for each in self.call(server, f"{self.url}party/")]


def test_two_servers_share_a_campaign_through_hundreds_of_changes_a_death_and_new_rules(ready_site):
    demo = Demo(ready_site)
    with ready_site.serving() as one, ready_site.serving() as two, ThreadPoolExecutor(24) as pool:
        hero = demo.party(one)[0]

        list(
            pool.map(
                lambda at: demo.call(at, f"/characters/{hero['id']}/wounds/", amount=1), [one, two] * (CHANGES // 2)
            )
        )

        before = demo.party(two)
        assert before[0]["figure"]["wounds"] - hero["figure"]["wounds"] == CHANGES
        assert before[0]["revision"] - hero["revision"] == CHANGES

        assert ready_site.run("manage", "shell", "-c", DIE_MID_AWARD).returncode == -signal.SIGKILL
        assert demo.party(two) == before
        demo.call(one, f"{demo.url}awards/", xp=5)
        assert demo.party(two)[1]["figure"]["xp"] == before[1]["figure"]["xp"] + 5

        one.submit("/accounts/login/", login="demo-gm", password=demo.password)
        form, change = f"{demo.url}rules/options/memory/", {"fixed_memory": "23", "language_cost": "1"}
        previewed = re.search(r'name="previewed" value="([^"]+)"', one.submit(form, do="preview", **change))[1]
        one.submit(form, do="save", previewed=previewed, **change)
        assert {each["sheet"]["memory"]["available"]["total"] for each in demo.party(two)} == {23}


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs PostgreSQL")
def test_a_server_recovers_by_itself_when_postgresql_comes_back(site):
    """To the server, this is a restart: every connection is cut, and for a while no new one is taken."""
    name = urlsplit(site.env["DATABASE_URL"]).path[1:]
    with site.serving() as server, psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as postgresql:
        postgresql.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        postgresql.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        for _ in range(12):
            with pytest.raises(HTTPError, match="503"):
                server.get("/healthz")

        postgresql.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

        assert [server.get("/healthz") for _ in range(12)] == ["ok\n"] * 12
        assert "Wolf" in server.get("/bestiary/?q=wolf")
