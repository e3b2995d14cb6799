import pytest

pytestmark = pytest.mark.django_db

DEFAULT = "?packs=classic,7hexdragon,hunting,smoke"


def test_a_stranger_sees_the_tables_the_rules_and_who_wrote_them(client):
    page = client.get("/rules/").text
    assert f'href="/rules/talents/{DEFAULT}"' in page
    assert f'href="/rules/explained/{DEFAULT}#weapon-mastery"' in page
    assert "Michael Sullenszino" in page
    assert "westernman.net" in page


def test_one_search_covers_every_table_and_the_text_of_the_rules(client):
    page = client.get("/rules/", {"q": "silent movement"}).text
    assert f"/rules/talents/{DEFAULT}#silent-movement" in page
    assert f"/rules/spells/{DEFAULT}#silent-movement" in page
    assert f"/rules/explained/{DEFAULT}#charges" in client.get("/rules/", {"q": "flyer diving"}).text


def test_a_long_list_of_results_leads_to_its_table(client):
    assert f'/rules/spells/{DEFAULT}&amp;q=summon">See all' in client.get("/rules/", {"q": "summon"}).text


def test_a_misspelling_finds_the_nearest_name(client):
    assert "#halberd" in client.get("/rules/", {"q": "halbard"}).text


@pytest.mark.parametrize("query", ["zzzzqq", "?!", "\x00", "龍" * 5000, "<script>alert(1)</script>"], ids=range(5))
def test_a_search_that_finds_nothing_says_so_in_plain_text(client, query):
    page = client.get("/rules/", {"q": query}).text
    assert "Nothing in these rules matches" in page
    assert "<script>alert" not in page
