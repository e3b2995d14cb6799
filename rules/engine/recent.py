"""Sheets that were derived lately. A table's screens are drawn at every tap, with most figures as they were."""

from hashlib import blake2b
from operator import itemgetter
from typing import Any
from weakref import ref

from rules.caching import SizedCache
from rules.engine.derive import derive, situation_of
from rules.engine.health import Burden, Health, Situation, read_health
from rules.figure import Figure, State
from rules.ruleset import Ruleset
from rules.sheet import Sheet

MOST_BYTES_OF_FIGURES = 500_000
"""As JSON, with what is at its default left out. A sheet in memory is about 18 times its figure's size."""

_OF_HEALTH = {"wounds", "fatigue", "recent_hits", "turn_hits"}
_LEFT_OUT: dict[str, Any] = {"house_rules": True, "state": _OF_HEALTH}
_own_parts = itemgetter(*Figure.model_fields.keys() - _LEFT_OUT)
_parts_of_state = itemgetter(*State.model_fields.keys() - _OF_HEALTH)

_Forms = dict[tuple[tuple[Burden, ...], bool, int], Sheet]
"""The sheets of one figure, by what its health does to adjDX and by the blow that is coming in."""

_sheets: SizedCache[tuple[ref[Ruleset], bytes], _Forms] = SizedCache(room=MOST_BYTES_OF_FIGURES)
# By the `id` of each part, which nothing else can take while this holds on to it.
_identities: SizedCache[tuple[int, ...], tuple[object, bytes, int]] = SizedCache(room=100)


def recent_sheet(figure: Figure, ruleset: Ruleset, situation: Situation | None = None) -> Sheet:
    """Return a figure's sheet, by default as it stands at the table. It is shared, so it must not be changed.

    The key is all that `derive` reads, so nothing can go stale. Most wounds change only the few numbers of its health,
    and those are worked out afresh.
    """
    situation = situation or situation_of(figure)
    digest, size = identify(figure)
    forms = _sheets.get(key := (ref(ruleset), digest)) or {}
    known = next(iter(forms.values()), None) or derive(figure, ruleset, situation)
    health = read_health(figure, ruleset, situation, known.st, known.unconscious_at, known.dead_at)
    if sheet := forms.get(form := (health.burdens, situation.from_afar, situation.ignores_armour)):
        return _with_health(sheet, health)
    sheet = derive(figure, ruleset, situation) if forms else known
    _sheets.put(key, forms | {form: sheet}, size * (len(forms) + 1))
    return sheet


def make_room(bytes_of_figures: int) -> None:
    _sheets.room = bytes_of_figures


def identify(figure: Figure) -> tuple[bytes, int]:
    """Return a digest of a figure without its house rules and its health, and its size as JSON."""
    parts = _own_parts(vars(figure)) + _parts_of_state(vars(figure.state))
    if not (known := _identities.get(ids := tuple(map(id, parts)))):
        text = figure.model_dump_json(exclude=_LEFT_OUT, exclude_defaults=True).encode()
        _identities.put(ids, known := (parts, blake2b(text, digest_size=16).digest(), len(text)), 1)
    return known[1:]


def _with_health(sheet: Sheet, health: Health) -> Sheet:
    if (condition := health.condition) == sheet.condition and health.current_st == sheet.current_st:
        return sheet
    return sheet.twin(
        current_st=health.current_st, spare_st=health.spare_st, hits_to_die=health.hits_to_die, condition=condition
    )
