"""The chances to catch a disease that fights have left, until a save is rolled or the GM lets them go."""

from collections.abc import Iterable
from dataclasses import dataclass

from charmanager.downtime.company import Company
from rules.downtime.care import expose
from rules.downtime.diary import Diary, Member
from rules.fight.state import Exposure


@dataclass(frozen=True)
class Pending:
    key: str
    fight: str
    victim: Member
    exposure: Exposure


def pending_for(company: Company) -> list[Pending]:
    if not (campaign := company.campaign):
        return []
    fights = campaign.encounters.filter(document__has_key="exposures").order_by("created")
    living = {each.key: each for each in company.living}
    found = [
        Pending(f"{fight_id.hex}-{exposure.id}", name, living[exposure.victim], exposure)
        for fight_id, name, exposures in fights.values_list("pk", "name", "document__exposures")
        for exposure in map(Exposure.model_validate, exposures)
        if exposure.victim in living and exposure.disease in company.ruleset.diseases
    ]
    settling = campaign.passages.filter(undone=False, exposures__isnull=False).values_list("exposures", flat=True)
    settled = {key for keys in settling for key in keys or ()} if found else set()
    return [each for each in found if each.key not in settled]


def roll_saves(pending: Iterable[Pending], diary: Diary) -> None:
    for each in pending:
        expose(each.victim, each.exposure.disease, each.exposure.strength, each.exposure.how, diary)
