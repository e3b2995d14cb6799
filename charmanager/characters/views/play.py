"""The play view: the sheet as it is kept open at the table."""

from typing import Any, get_args
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from charmanager.accounts.guests import require_player
from charmanager.campaigns.models import Seat
from charmanager.characters.access import characters_of, open_rolls
from charmanager.characters.models import MAX_TEXT, Character, Roll
from charmanager.characters.templatetags.lists import ROLL_LINE_FIELDS
from charmanager.characters.views.workspace import draw
from charmanager.game.watching import fight_of_character
from charmanager.site.addresses import address
from charmanager.site.queries import compiled
from charmanager.web.dispatch import IN_THE_FIGHT, Scene, handle_on_sheet, in_fight
from charmanager.web.following import character_stamp, follow_character, has_seen_sheet
from charmanager.web.turns import TurnCard, turn_card
from rules.changes import passing, supplies
from rules.changes.health import healers
from rules.engine.recent import recent_sheet
from rules.figure import UNNAMED, Status
from rules.magic.describing import is_magic, powers
from rules.planning.recent import recent_next_step
from rules.rolls.offline import fingerprint
from rules.rolls.plan import attack_handles
from rules.sheet import Attack, Sheet
from rules.viewer import Viewer

MOST_IN_SWITCHER = 12
LATEST_ROLLS = 5


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, character_id: UUID) -> HttpResponse:
    scene = handle_on_sheet(request, character_id)
    character, seat = scene.character_and_seat(player := require_player(request), character_id)
    if answer := follow_character(request, player.pk, character):
        return answer
    if has_seen_sheet(request, character) and (card := _turn_card(character)):
        live = f"{request.path}?seen={character_stamp(character)}"
        context = {"card": card, "to_fight": in_fight(card.encounter), "with_news": True, "live": live}
        return render(request, "encounters/turn.html", context)
    return draw_play(request, character, seat, scene)


def draw_play(request: HttpRequest, character: Character, seat: Seat | None, scene: Scene) -> HttpResponse:
    sheet = recent_sheet(character.figure, character.ruleset)
    card = _turn_card(character)
    context = _table(character, sheet) | {
        "others": [] if "HX-Request" in request.headers else _switcher(request),
        "rolls": _latest_rolls(character.pk),
        "stamp": character_stamp(character),
        "drawn_at": round(timezone.now().timestamp() * 1000),
        "rolls_version": f"{fingerprint(character.figure)}{character.rules_version or ''}",
        "max_notes": MAX_TEXT,
        "card": card,
        "answers_to_gm": seat and not seat.is_gm,
        "to_fight": card and in_fight(card.encounter),
        "to_strike": f"{IN_THE_FIGHT}attack:{card.id_of(character.pk.hex)}:" if card else "roll:",
    }
    here = address("characters:play", character.pk)
    return draw(request, "characters/play.html", character, scene, sheet, here, context)


@compiled
def _latest_rolls(character_id: UUID) -> QuerySet[Roll, Any]:
    return open_rolls(character_id).values_list(*ROLL_LINE_FIELDS)[:LATEST_ROLLS]


def _turn_card(character: Character) -> TurnCard | None:
    """Show the character's running fight as its player sees it, even to a GM, who has the tracker for the rest."""
    if not (fight := fight_of_character(character)):
        return None
    return turn_card(fight, Viewer(is_gm=False, characters=frozenset({character.pk.hex})), character.owner_id)


def _switcher(request: HttpRequest) -> list[tuple[UUID, str]]:
    active = characters_of(require_player(request)).filter(status="active")
    latest = active.order_by("-updated").values_list("created", "pk", "name")[:MOST_IN_SWITCHER]
    # In a fixed order, so that none moves from under a thumb.
    return [(pk, name or UNNAMED) for _, pk, name in sorted(latest)]


def _table(character: Character, sheet: Sheet) -> dict[str, Any]:
    figure, ruleset, state = character.figure, character.ruleset, character.figure.state
    kit = supplies.at_hand(figure, ruleset)
    gear = [held for held in kit if held.item.kind == "gear" and not (is_magic(held) and held.ref.quantity)]
    rows = {row.id: row for row in sheet.equipment}

    def time_left(turns: int | None) -> str:
        return f"{passing.duration(turns, ruleset)} left" if turns else ""

    attacks = [(handle, attack, _manner(handle, attack)) for handle, attack in attack_handles(sheet).items()]
    return {
        "state": state,
        "upcoming": recent_next_step(figure, ruleset),
        "statuses": get_args(Status),
        "adjustable": True,
        "attacks": sorted(attacks, key=lambda each: not each[1].ready),
        "arms": [row for row in sheet.equipment if row.kind in ("weapon", "shield") and row.place != "stored"],
        "handy": [(rows[each.ref.key], each.item.potion) for each in gear if supplies.is_kept_handy(each, ruleset)],
        "other_gear": [
            (rows[each.ref.key], each.item.potion) for each in gear if not supplies.is_kept_handy(each, ruleset)
        ],
        "magic": [(held, powers(held, ruleset)) for held in kit if held.ref.quantity and is_magic(held)],
        "has_pack": bool(supplies.in_the_pack(figure, ruleset)),
        "has_dropped": any(row.place == "dropped" for row in sheet.equipment),
        "spells_on": [(spell, time_left(spell.turns_left)) for spell in state.active_spells],
        "adjustments": [
            (each, passing.describe_adjustment(each), time_left(each.turns_left)) for each in state.adjustments
        ],
        "healers": healers(ruleset) if state.wounds > state.treated_wounds else [],
    }


def _manner(handle: str, attack: Attack) -> str:
    paired = {"attack:first": "first of two attacks", "attack:second": "second of two attacks"}
    return paired.get(handle) or (attack.mode if attack.item else "unarmed")
