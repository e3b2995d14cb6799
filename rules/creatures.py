"""Creatures as figures: from the packs, and as the companions of another figure."""

from rules.errors import Refused
from rules.figure import Build, Carried, Companion, Figure, KnownTalent, Nature, Possession, Ref
from rules.ruleset import Ruleset
from rules.schema.creatures import Creature

CREATURE_TYPE = Ref(id="creature", name="Creature")


def figure_of(creature: Creature, ruleset: Ruleset) -> Figure:
    """Unhurt, with its weapons ready. What these rules hide is left out."""
    shared = {name: getattr(creature, name) for name in Nature.model_fields if name != "carries"}
    carries = tuple(
        Carried(id=disease.id, name=disease.name, strength=strength)
        for disease_id, strength in creature.carries.items()
        if (disease := ruleset.diseases.get(disease_id))
    )
    build = Build(
        st=creature.st,
        dx=creature.dx,
        iq=creature.iq,
        race=Ref(name=creature.name),
        type=CREATURE_TYPE,
        natural_armour=creature.natural_armour,
        nature=Nature(**shared, carries=carries),
        talents=tuple(
            KnownTalent(
                id=talent.id,
                name=talent.name,
                level=each.level,
                choice=Ref.to(weapon) if (weapon := ruleset.items.get(each.choice)) else None,
            )
            for each in creature.talents
            if (talent := ruleset.talents.get(each.id))
        ),
        spells=tuple(Ref.to(spell) for each in creature.spells if (spell := ruleset.spells.get(each))),
    )
    possessions = tuple(
        Possession(**each.model_dump(), name=item.name, key=item.id)
        for each in creature.equipment
        if (item := ruleset.items.get(each.id))
    )
    packs = tuple(pack.id for pack in (ruleset.under or ruleset).packs)
    return Figure(packs=packs, name=creature.name, build=build, possessions=possessions)


def companion_figure(owner: Figure, companion: Companion) -> Figure:
    """The companion as a figure of its own, under its owner's rules."""
    return Figure.model_construct(
        packs=owner.packs,
        house_rules=owner.house_rules,
        name=companion.name,
        build=companion.build,
        possessions=companion.possessions,
        state=companion.state,
        extra=companion.extra,
    )


def as_companion(figure: Figure, key: str) -> Companion:
    return Companion(
        key=key,
        name=figure.name or figure.build.race.name,
        build=figure.build,
        possessions=figure.possessions,
        state=figure.state,
        extra=figure.extra,
    )


def with_companion(owner: Figure, key: str, figure: Figure) -> Figure:
    """The owner, with that companion as `figure` now has it."""
    if all(each.key != key for each in owner.companions):
        raise Refused("That companion is no longer on the sheet.")
    return owner.but(
        companions=tuple(as_companion(figure, key) if each.key == key else each for each in owner.companions)
    )
