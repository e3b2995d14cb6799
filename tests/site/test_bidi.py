import pytest
from django.http import HttpResponse

from charmanager.site.bidi import isolate_page, isolate_right_to_left

AVI, LAYLA = "אבי", "ليلى بنت حسن"


def marked(html):
    return isolate_page(html).replace("\u2067", "[").replace("\u2069", "]")


@pytest.mark.parametrize(
    "html",
    [
        f"<li>[{AVI}]: 4 hits from [{LAYLA}].</li>",
        f"<p>To [{AVI}], [{LAYLA}]: 50 XP</p>",
        f"<title>[{AVI}] 2 · charmanager</title>",
        "<p>[ג&#x27;ורג] hits</p>",
        f'<option value="{AVI}">[{AVI}] (3)</option>',
        f'<button value="{AVI}" data-confirm="[{AVI}] has 2 problems">Approve</button>',
        f'<input dir="auto" value="{AVI}"><p>[{AVI}] 2</p>',
        f'<div dir="auto"><div>{AVI}</div>{AVI}</div><p>[{AVI}] 2</p>',
        "<p>[חרב ארוכה, חדה מאוד, עם 2 להבים].</p>",
        f"<textarea>{AVI}\u200f: 4</textarea><bdi>{AVI}</bdi><option>{AVI}</option>",
        "<!doctype html><p>Élodie hits 龍: 4</p>",
    ],
)
def test_right_to_left_phrases_are_isolated_where_they_stand_in_a_sentence(html):
    assert marked(html.replace("[", "").replace("]", "")) == html


def test_an_override_in_a_name_does_not_reach_the_sentence():
    assert marked("<p>Bob\u202e takes 12 hits</p>") == "<p>Bob takes 12 hits</p>"


@pytest.mark.parametrize(
    ("headers", "is_isolated"),
    [({}, True), ({"Content-Type": "application/json"}, False), ({"Content-Disposition": "attachment"}, False)],
)
def test_only_pages_are_changed(rf, headers, is_isolated):
    response = isolate_right_to_left(lambda request: HttpResponse(AVI, headers=headers))(rf.get("/"))

    assert (response.content.decode() != AVI) == is_isolated
