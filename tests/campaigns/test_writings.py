import pytest

from charmanager.campaigns.markdown import rendered


def write(table, person, kind="journal", **fields):
    """The address at which it is edited."""
    person.send(f"{table.url}write/?kind={kind}", **{"title": "Day one", "text": "We met **wolves**."} | fields)
    return f"{table.url}write/{table.campaign.writings.latest('created').pk}/"


def test_anyone_at_the_table_writes_in_the_journal_and_it_counts_once(table):
    for _ in range(2):
        write(table, table.guest, key="k")

    entry = table.player.open(table.url).root.one("article")
    assert (entry.one("strong").text, entry.one(css="hint").text[:4]) == ("wolves", "Gus,")


def test_the_description_is_the_gms_to_write_and_cannot_be_deleted(table):
    url = f"{table.url}write/{table.campaign.writings.get().pk}/"

    table.co_gm.send(url, text="# Cidri", edits=0)

    assert (table.player.send(url, text="Mine", edits=1).status, table.gm.send(url, delete="yes").status) == (403, 403)
    assert table.player.open(table.url).root.one("h3").text == "Cidri"


def test_no_address_shows_a_player_the_gms_notes(table):
    live, binned = (write(table, table.gm, "gm-note", title="The butler") for _ in range(2))
    table.gm.send(binned, delete="yes")
    queries = [{}, {"notes": ""}, {"notes": "", "deleted": ""}, {"notes": "", "q": "butler"}]

    assert "The butler" in table.co_gm.open(table.url, notes="")
    assert not any("The butler" in table.player.open(table.url, **query) for query in queries)
    assert table.player.open(live).status == table.player.send(binned, delete="no").status == 404


def test_a_deleted_entry_waits_for_its_writer_or_a_gm(table):
    url = write(table, table.player)

    table.player.send(url, delete="yes")

    seen = [
        bool(each.open(table.url, deleted="").root.all("article")) for each in (table.player, table.gm, table.fellow)
    ]
    assert (seen, table.fellow.open(table.url).root.all("article")) == ([True, True, False], [])
    assert "We met wolves" in table.gm.send(url, delete="no")


def test_of_two_edits_the_later_is_shown_both_and_can_then_be_saved(table):
    url = write(table, table.player)
    table.gm.send(url, title="Day one", text="Three wolves", edits=0)

    clash = table.player.send(url, title="Day one", text="Four wolves", edits=0)

    fields = clash.root.one("form").fields
    assert (clash.status, "Three wolves" in clash, fields["text"]) == (422, True, "Four wolves")
    assert "Four wolves" in table.player.send(url, **fields).root.one("article").text


def test_an_entry_that_was_deleted_while_being_edited_comes_back_with_the_edit(table):
    url = write(table, table.player)
    table.gm.send(url, delete="yes")

    assert "Four wolves" in table.player.send(url, text="Four wolves", edits=0)


def test_the_journal_is_paged_and_searched(table):
    for day in range(11):
        write(table, table.gm, title=f"Day {day}", text="Éowyn" * (day == 3))

    for query, title in (({"page": 2}, "Day 0"), ({"q": "éOWYN"}, "Day 3")):
        assert table.player.open(table.url, **query).root.one("article").one("h2").text == title


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](data:text/html,x)",
        "![a](/portrait.webp)",
        '```" onclick="alert(1)\n```',
    ],
)
def test_markdown_runs_nothing_and_fetches_nothing(text):
    assert not [
        each for each in ("<script", "<img", 'href="java', 'href="data', ' onclick="') if each in rendered(text)
    ]
