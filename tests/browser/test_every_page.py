"""Every page, as a GM, a player and a passer-by find it on a phone: axe-core in both themes, and no sideways scroll."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe

from charmanager.web.dispatch import SHEET_DIALOGS as DIALOGS
from tests.access.activities import READS
from tests.access.visitors import address_of, visitors_to
from tests.browser.at_the_table import sign_in
from tests.campaigns.cast import Table

PHONE = {"width": 360, "height": 740}
HEADER_BYTES = 1000
NOT_OURS = ("/admin/", "/api/")
_RUN_AXE = """async ([within, options]) =>
  (await axe.run(window[within], { ...options, resultTypes: ["violations"] })).violations
    .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 160)} ${each.nodes[0].failureSummary}`)"""
# Checking hundreds of rows takes seconds, so of those with the same markup only the first few are kept.
_SHORTEN = """() => {
  const seen = new Map();
  for (const row of document.querySelectorAll("tbody > tr, li, option")) {
    const markup = [row, ...row.querySelectorAll("*")].map((each) => `${each.tagName}.${each.className}`);
    const kind = `${row.parentNode.className} ${[...new Set(markup)]}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    if (seen.get(kind) > 3 && row.previousElementSibling) row.remove();
  }
}"""
_TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"
# A look is all that decides whether a piece of text can be read. Those with a new one are left in `newLooking`.
_NEW_LOOKS = """(seen) => {
  const hasWords = (each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
  const isText = (each) => (hasWords(each) || each.matches("a, input, select, textarea")) && each.checkVisibility();
  const layers = new Map([[null, []]]);
  const layersOf = (each) => {
    if (!layers.has(each)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(each);
      const own = `${backgroundColor} ${backgroundImage} ${opacity}`;
      layers.set(each, [...new Set([own, ...layersOf(each.parentElement)])]);
    }
    return layers.get(each);
  };
  const lookOf = (each) => {
    const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(each);
    const link = each.matches("a") && `${textDecorationLine} in ${each.parentElement.tagName}`;
    return [color, fontSize, fontWeight, link, ...layersOf(each)].join();
  };
  const known = new Set(JSON.parse(seen));
  window.newLooking = [...document.querySelectorAll("body *")]
    .filter((each) => isText(each) && !known.has(lookOf(each)));
  return [...new Set(newLooking.map(lookOf))];
}"""
_OTHER_THEME = "matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark'"
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def faults_of(page, looks_seen):
    found = ["it scrolls sideways"] * page.evaluate(_TOO_WIDE)
    page.evaluate(_SHORTEN)
    found += page.evaluate(_RUN_AXE, ["document", {"rules": {rule: {"enabled": False} for rule in COLOUR_RULES}}])
    found += faults_of_colour(page, looks_seen)
    page.emulate_media(color_scheme=page.evaluate(_OTHER_THEME))
    return found + faults_of_colour(page, looks_seen)


def faults_of_colour(page, looks_seen):
    """Colours are slow to check, so that is done only for text with a look that no page before this one had."""
    new_looks = page.evaluate(_NEW_LOOKS, json.dumps([*looks_seen]))
    looks_seen.update(new_looks)
    return page.evaluate(_RUN_AXE, ["newLooking", {"runOnly": COLOUR_RULES}]) if new_looks else []


def states_of(things):
    """What a page shows only after a click."""
    character, fight = f"/characters/{things['character_id']}/", f"/campaigns/{things['campaign_id']}/fights/"
    fight, fighter = f"{fight}{things['encounter_id']}/", things["character_id"].hex
    asks = ["roll:st", f"item:{things['possession']}", *DIALOGS.keys() - {"item", "roll"}]
    return [
        *(
            f"/characters/{things['novice']}/build/?tab={each}"
            for each in ("talents", "spells", "shop", "gear", "story")
        ),
        *(f"{character}play/?ask={each}" for each in sorted(asks)),
        *(
            f"{fight}?ask={each}"
            for each in ("initiative", f"more:{fighter}", f"damage:{fighter}", f"attack:{fighter}")
        ),
    ]


def pages_for(person, urls, seen):
    """Those that are drawn for them, but for any that someone else has been shown from the same templates."""
    for url in (each for each in urls if not each.startswith(NOT_OURS)):
        response = person.client.get(url)
        drawn_from = url.partition("?")[2], *sorted({each.name or "" for each in response.templates})
        if response.status_code == 200 and "text/html" in response["Content-Type"] and drawn_from not in seen:
            seen.add(drawn_from)
            yield url


def test_faint_text_is_found_even_after_a_page_that_was_clean(page):
    page.add_init_script(Axe().axe_script)
    page.goto("about:blank")
    looks, found = set(), []
    for colour in ("black", "silver"):
        page.set_content(f'<html lang="en"><title>A</title><main><h1>A</h1><p style="color: {colour}">Words</p></main>')
        found.append({each.partition(":")[0] for each in faults_of(page, looks)})
    assert found == [set(), {"color-contrast"}]


def test_every_page_can_be_used_by_everyone(live_server, new_context, templates_recorded):
    visitors, seen, faults, requested = visitors_to(Table(), ["Nobody", "GM", "Player", "Guest"]), set(), {}, set()
    looks = set()
    for role, (person, things) in visitors.items():
        urls = [address_of(each, things) for each in READS] + states_of(things) * (role == "GM")
        page = new_context(viewport=PHONE, reduced_motion="reduce").new_page()
        page.add_init_script(Axe().axe_script)
        page.on("request", lambda request: requested.add(request.url))
        if person.user:
            sign_in(page, person, f"{live_server.url}/healthz")
        for url in pages_for(person, urls, seen):
            page.goto(live_server.url + url)
            if found := faults_of(page, looks):
                faults[f"{role} at {url}"] = found

    assert not faults, "\n".join(f"{where}\n  {fault}" for where, found in faults.items() for fault in found)
    assert len(seen) > 90
    assert [each for each in requested if not each.startswith((live_server.url, "data:"))] == []


@pytest.mark.parametrize("view", ["", "play/"])
def test_a_first_visit_to_a_sheet_moves_under_200_kb_with_its_fonts(live_server, page, view):
    table, requests = Table(), []
    page.on("requestfinished", lambda request: requests.append(request))
    sign_in(page, table.player, f"{live_server.url}{table.add(table.player).url}{view}")
    page.evaluate("document.fonts.ready")
    page.wait_for_load_state("networkidle")
    answers = [table.player.client.get(each.url, headers={"Accept-Encoding": "gzip"}) for each in requests]
    assert sum(each.resource_type == "font" for each in requests) == 3
    assert 60_000 < sum(HEADER_BYTES + len(each.getvalue()) for each in answers) < 200_000
