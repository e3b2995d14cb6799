"""The rows of the tables that come from a ruleset's options, and not from its entries."""

from collections.abc import Iterator

from django.utils.text import slugify

from charmanager.reference.rows import Cell, Row
from charmanager.reference.shapes import modifier
from rules.changes.experience import point_price
from rules.rolls.dice import SIDES
from rules.ruleset import Ruleset
from rules.text import counted, listed, plain

_ROLL_WORDS = {"st": "ST rolls", "dx": "DX rolls", "iq": "IQ rolls", "melee": "melee", "thrown": "throws"}


def load(ruleset: Ruleset) -> Iterator[Row]:
    for band in ruleset.options.load_bands:
        cells = (
            Cell("Up to", f"{plain(band.up_to)} {ruleset.options.weight_unit} × ST"),
            Cell("DX", modifier(band.dx)),
            Cell("MA at most", "" if band.ma is None else str(band.ma)),
        )
        yield Row(slugify(band.name), band.name, band.note, cells=cells)


def bare_hands(ruleset: Ruleset) -> Iterator[Row]:
    least = 1
    for band in ruleset.options.bare_hands:
        yield Row(f"st-{least}", f"ST {least} to {band.up_to_st}", cells=(Cell("Damage", str(band.damage)),))
        least = band.up_to_st + 1
    further = f"for each further {ruleset.options.bare_hands_st_per_die} ST"
    yield Row(f"st-{least}", f"ST {least} and up", cells=(Cell("Damage", f"+1d {further}"),))


def automatic_results(ruleset: Ruleset) -> Iterator[Row]:
    for rule in ruleset.options.dice:
        least, most = rule.dice, rule.dice * SIDES
        disaster = rule.disaster_from or most + 1
        cells = (
            Cell("Triple", _span(least, rule.triple_to)),
            Cell("Double", _span(max(least, rule.triple_to + 1), rule.double_to)),
            Cell("Succeeds", _span(least, rule.succeeds_to)),
            Cell("Fails", _span(rule.fails_from, most)),
            Cell("Fumble", _span(rule.fumble_from or disaster, disaster - 1)),
            Cell("Disaster", _span(disaster, most)),
        )
        yield Row(f"dice-{rule.dice}", counted(rule.dice, "die", "dice"), cells=cells)


def circumstances(ruleset: Ruleset) -> Iterator[Row]:
    for key, each in ruleset.options.circumstances.items():
        rolls = listed(_ROLL_WORDS.get(kind, f"{kind}s") for kind in each.rolls)
        cells = Cell("DX", modifier(each.add)), Cell("Dice", modifier(each.dice)), Cell("For", rolls, wordy=True)
        yield Row(key, each.name, "A pole weapon does its charge damage." if each.charge else "", cells=cells)


def shocks(ruleset: Ruleset) -> Iterator[Row]:
    for shock in ruleset.options.shocks:
        cells = Cell("Shaken", str(shock.shaken)), Cell("Knocked down", str(shock.knocked_down))
        yield Row(f"st-{shock.from_st}", f"From ST {max(shock.from_st, 1)}", cells=cells)


def experience(ruleset: Ruleset) -> Iterator[Row]:
    options, least = ruleset.options, 0
    for band in options.attribute_xp:
        totals = _span(least, band.up_to) if least else f"up to {band.up_to}"
        yield Row(
            f"total-{band.up_to}", f"Total {totals}", cells=(Cell("XP", plain(point_price(band.up_to, options))),)
        )
        least = band.up_to + 1
    further = "point" if options.xp_doubles_every == 1 else f"{options.xp_doubles_every} points"
    yield Row("beyond", f"Total {least} and up", cells=(Cell("XP", f"doubles every {further}"),))


def _span(least: int, most: int) -> str:
    return "" if least > most else str(least) if least == most else f"{least} to {most}"
