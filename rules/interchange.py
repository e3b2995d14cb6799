"""The public form of a figure: flat, with names where the stored form has ids. docs/api.md describes it."""

import math
import re
import zlib
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from rules import figure as stored
from rules.catalogue import Catalogue
from rules.errors import InvalidInput
from rules.figure import Age, Enchantment, Figure, Hits, Key, OptionalName, Points, Quantity, Ref
from rules.library import built_in_packs, default_packs
from rules.ruleset import Ruleset, get_ruleset, order_packs
from rules.schema.effects import Stat
from rules.schema.entries import Entry, Item
from rules.schema.values import (
    Amount,
    Attribute,
    Balance,
    Count,
    Hands,
    Modifier,
    Name,
    Place,
    Positive,
    QualityName,
    Words,
)
from rules.text import fold, listed

R = TypeVar("R", bound=Ref)

# The fields that are the same in the public form and the stored one.
_PLAIN_TOP = {"format", "house_rules", "starting", "free_edit", "name", "age"}
_PLAIN_BUILD = {"st", "dx", "iq", "natural_armour", "mana", "xp_spent"}
_PLAIN_STATE = {"status", "wounds", "treated_wounds", "days_rested", "fatigue", "mana_spent", "xp", "money"}

MAX_DEPTH = 20
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def _name_alone(value: object) -> object:
    return {"name": value} if isinstance(value, str) else value


def _tidied(value: object) -> object:
    return " ".join(value.lower().split()) if isinstance(value, str) else value


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("input should be a whole number")
    return value


Score = Annotated[Count, BeforeValidator(_not_boolean)]


class Public(BaseModel):
    model_config = ConfigDict(extra="allow")


class Named(Public):
    name: Name


class PublicTalent(Named):
    choice: Name | None = Field(default=None, alias="for")
    hands: Hands = 1
    level: Positive = 1


class PublicActiveSpell(Named):
    level: Positive = 1
    attribute: Attribute | None = None
    turns_left: stored.Turns | None = None
    kept_up: bool = False


class PublicAdjustment(Named):
    stat: Stat
    amount: Modifier
    turns_left: stored.Turns | None = None


class PublicDisease(Named):
    strength: Count = 0
    lost: Count = 0


class PublicItem(Named):
    id: Key | None = None
    label: OptionalName = ""
    note: Words = ""
    place: Annotated[Place, BeforeValidator(_tidied)] = "carried"
    quantity: Quantity = 1
    hands: Hands = 1
    quality: list[Annotated[QualityName, BeforeValidator(_tidied)]] = Field(default=[], max_length=10)
    enchantment: Enchantment = Enchantment()
    used: Count = 0
    stores_st: Count | None = None
    st_spent: Count = 0
    paid: Amount | None = None
    fitted_for: Name | None = None
    own: dict[str, Any] | None = None


def _or_name(shape: type[Named]) -> BeforeValidator:
    return BeforeValidator(_name_alone, json_schema_input_type=shape | str)


class PublicFigure(Public):
    """What a player chose. Only st, dx and iq are required."""

    format: Literal[1] = 1
    packs: list[Name] = Field(default_factory=lambda: list(default_packs()), max_length=50)
    house_rules: dict[str, Any] | None = None
    starting: bool = False
    free_edit: bool = False
    name: OptionalName = ""
    age: Age | None = None
    race: Name | None = None
    type: Name | None = None
    st: Score
    dx: Score
    iq: Score
    talents: list[Annotated[PublicTalent, _or_name(PublicTalent)]] = Field(default=[], max_length=stored.MAX_LEARNED)
    spells: list[Annotated[Named, _or_name(Named)]] = Field(default=[], max_length=stored.MAX_LEARNED)
    languages: list[Name] | None = Field(default=None, max_length=stored.MAX_LEARNED)
    equipment: list[Annotated[PublicItem, _or_name(PublicItem)]] = Field(default=[], max_length=stored.MAX_ITEMS)
    mana: Count = 0
    xp_spent: Points = 0
    status: stored.Status = "active"
    wounds: Hits = 0
    treated_wounds: Hits = 0
    days_rested: Count = 0
    mana_spent: Count = 0
    fatigue: Hits = 0
    xp: Points = 0
    money: Balance = Decimal(0)
    natural_armour: Count = 0
    active_spells: list[Annotated[PublicActiveSpell, _or_name(PublicActiveSpell)]] = Field(
        default=[], max_length=stored.MAX_CONDITIONS
    )
    adjustments: list[PublicAdjustment] = Field(default=[], max_length=stored.MAX_CONDITIONS)
    diseases: list[Annotated[PublicDisease, _or_name(PublicDisease)]] = Field(
        default=[], max_length=stored.MAX_CONDITIONS
    )


def read_figure(data: object) -> Figure:
    """A figure from its public JSON form. Raises InvalidInput, which names the fields at fault."""
    check_storable(data, "figure")
    try:
        given = PublicFigure.model_validate(data)
    except ValidationError as error:
        raise InvalidInput.from_pydantic(error, "figure") from None
    packs = order_packs([name.lower() for name in given.packs])
    ruleset = get_ruleset(packs, given.house_rules)
    possessions = _possessions(given.equipment, ruleset)
    race = _ref(Ref, given.race or ruleset.races[ruleset.options.default_race].name, ruleset.races)
    tongues = [native_language(race.id, ruleset).name] if given.languages is None else given.languages
    return Figure(
        **_copied(given, _PLAIN_TOP),
        packs=packs,
        build=stored.Build(
            **_copied(given, _PLAIN_BUILD),
            race=race,
            type=_type(given.type, ruleset),
            talents=tuple(_talent(talent, possessions, ruleset) for talent in given.talents),
            spells=_refs(Ref, given.spells, ruleset.spells),
            languages=tuple(_ref(Ref, name, ruleset.languages) for name in tongues),
        ),
        possessions=possessions,
        state=stored.State(
            **_copied(given, _PLAIN_STATE),
            active_spells=_refs(stored.ActiveSpell, given.active_spells, ruleset.spells),
            adjustments=tuple(
                stored.Adjustment(id=_key(position, each.name), name=each.name, **_fields(each))
                for position, each in enumerate(given.adjustments)
            ),
            diseases=_refs(stored.Infection, given.diseases, ruleset.diseases),
        ),
        extra=given.model_extra or {},
    )


def write_figure(figure: Figure, ruleset: Ruleset | None = None) -> dict[str, Any]:
    """The public JSON form of a figure, with every field present and names as the packs spell them today."""
    ruleset = ruleset or stored.ruleset_of(figure)
    build, state = figure.build, figure.state
    return {
        **figure.extra,
        **figure.model_dump(mode="json", include={"packs", *_PLAIN_TOP}),
        "race": _name(build.race, ruleset.races),
        "type": _name(build.type, ruleset.types).lower(),
        **build.model_dump(mode="json", include=_PLAIN_BUILD),
        "talents": [
            _public(ref, ruleset.talents, "choice") | {"for": ref.choice.name if ref.choice else None}
            for ref in build.talents
        ],
        "spells": [_public(ref, ruleset.spells) for ref in build.spells],
        "languages": [_name(ref, ruleset.languages) for ref in build.languages],
        "equipment": [_public_item(ref, ruleset) for ref in figure.possessions],
        **state.model_dump(mode="json", include=_PLAIN_STATE),
        "active_spells": [_public(ref, ruleset.spells) for ref in state.active_spells],
        "adjustments": [ref.extra | ref.model_dump(mode="json", exclude={"id", "extra"}) for ref in state.adjustments],
        "diseases": [_public(ref, ruleset.diseases) for ref in state.diseases],
    }


def check_storable(data: object, whole: str, path: tuple[str, ...] = ()) -> None:
    """Refuse what no database could keep, or no JSON carry, wherever in a document it stands."""
    fault = ""
    if len(path) > MAX_DEPTH:
        fault, path = f"It is nested more than {MAX_DEPTH} levels deep.", path[:1]
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            check_storable(key, whole, path)
            check_storable(value, whole, (*path, str(key)))
    elif isinstance(data, str) and UNSTORABLE.search(data):
        fault = "Text cannot hold a NUL character or half of a surrogate pair."
    elif isinstance(data, float) and not math.isfinite(data):
        fault = "A number must be finite."
    if fault:
        raise InvalidInput.at(".".join(path) or whole, fault)


def native_language(race_id: str, ruleset: Ruleset) -> Entry:
    race = ruleset.races.get(race_id)
    return ruleset.languages.get(race.language if race else None) or ruleset.languages[ruleset.options.default_language]


def choice_named(name: str, talent_id: str, possessions: Iterable[stored.Possession], ruleset: Ruleset) -> Ref:
    """What a talent is for, by the kind of thing that this talent is bought for."""
    talent = ruleset.talents.get(talent_id)
    if talent and talent.choice == "weapon talent":
        return _ref(Ref, name, ruleset.talents)
    if talent and talent.choice == "weapon":
        own = (Ref(id=ref.item_id, name=ref.name) for ref in possessions if ref.own and fold(ref.name) == fold(name))
        return next(own, None) or _ref(Ref, name, ruleset.items)
    return Ref(name=name)


def _ref(shape: type[R], name: str, catalogue: Catalogue[Entry], **fields: Any) -> R:
    entry = catalogue.named(name)
    return shape(id=entry.id, name=entry.name, **fields) if entry else shape(name=name, **fields)


def _copied(given: PublicFigure, names: set[str]) -> dict[str, Any]:
    return {name: getattr(given, name) for name in names}


def _key(position: int, name: str) -> str:
    """Not random, so that the same input always reads the same."""
    return f"{zlib.crc32(f'{position} {name}'.encode()):08x}"


def _fields(given: Named, *left_out: str) -> dict[str, Any]:
    names = type(given).model_fields.keys() - {"name", *left_out}
    return {name: getattr(given, name) for name in names} | {"extra": given.model_extra or {}}


def _refs(shape: type[R], given: Iterable[Named], catalogue: Catalogue[Entry]) -> tuple[R, ...]:
    return tuple(_ref(shape, each.name, catalogue, **_fields(each)) for each in given)


def _type(name: str | None, ruleset: Ruleset) -> Ref:
    ref = _ref(Ref, name or ruleset.types[ruleset.options.default_type].name, ruleset.types)
    built_in = {type_id for pack in built_in_packs().values() for type_id in pack.types}
    if ref.id:
        return ref
    if fold(ref.name) in built_in:  # Of a pack that is switched off: kept, like any entry that is gone.
        return Ref(id=fold(ref.name), name=ref.name.capitalize())
    types = listed((entry.name.lower() for entry in ruleset.types), "or")
    raise InvalidInput.at("type", f"There is no type “{ref.name}”. It can be {types}.")


def _talent(given: PublicTalent, possessions: tuple[stored.Possession, ...], ruleset: Ruleset) -> stored.KnownTalent:
    ref = _ref(stored.KnownTalent, given.name, ruleset.talents, **_fields(given, "choice"))
    return ref.but(choice=choice_named(given.choice, ref.id, possessions, ruleset)) if given.choice else ref


def _possessions(equipment: list[PublicItem], ruleset: Ruleset) -> tuple[stored.Possession, ...]:
    by_key: dict[str, stored.Possession] = {}
    for position, given in enumerate(equipment):
        fields = _fields(given, "id", "own", "fitted_for")
        key = given.id or ""
        while not key or key in by_key:
            key = _key(position, given.name + key)
        fields["key"] = key
        fields["fitted_for"] = Ref(name=given.fitted_for) if given.fitted_for else None
        if given.own is None:
            by_key[key] = _ref(stored.Possession, given.name, ruleset.items, **fields)
            continue
        try:
            own = Item.model_validate({**given.own, "name": given.name})
        except ValidationError as error:
            path = f"equipment.{position}.own"
            raise InvalidInput.from_pydantic(error, path).under(path) from None
        by_key[key] = stored.Possession(name=given.name, own=own, **fields)
    return tuple(by_key.values())


def _name(ref: Ref, catalogue: Catalogue[Entry]) -> str:
    return (catalogue.get(ref.id) or ref).name


def _public(ref: Ref, catalogue: Catalogue[Entry], *left_out: str) -> dict[str, Any]:
    fields = ref.model_dump(mode="json", exclude={"id", "extra", *left_out})
    return {**ref.extra, **fields, "name": _name(ref, catalogue)}


def _public_item(ref: stored.Possession, ruleset: Ruleset) -> dict[str, Any]:
    return _public(ref, ruleset.items, "key", "own", "fitted_for") | {
        "id": ref.key,
        "fitted_for": ref.fitted_for.name if ref.fitted_for else None,
        "own": ref.own.model_dump(mode="json", exclude_defaults=True, exclude={"name"}) if ref.own else None,
    }
