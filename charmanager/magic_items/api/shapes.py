"""The bodies of the magic-item routes."""

from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from charmanager.magic_items.forms import MOST_GIVEN
from charmanager.magic_items.giving import How
from rules.figure import OptionalName
from rules.magic.design import Design
from rules.numbers import Exact, MeasureLine
from rules.schema.values import Count, Id, Positive


class NewMagicItem(Design):
    campaign: UUID


class DesignReplacement(Design):
    revision: StrictInt | None = Field(default=None, description="The one that you read. If it is stale: 409.")


class MagicItemRow(BaseModel):
    id: UUID
    name: str
    group: str
    summary: str
    price: Exact
    price_note: str = Field(description="How the price grows with the level, if it does.")
    entry: str = Field(description="For a built-in one, its id in a design's `enchantments`.")
    campaign: UUID | None


class MagicItemPage(BaseModel):
    count: int
    next: str | None
    previous: str | None
    results: list[MagicItemRow]


class WholeMagicItem(MagicItemRow):
    revision: int
    design: Design
    powers: list[str]
    price_lines: list[MeasureLine] = Field(description="Of the finished item, with its base.")
    problems: list[str] = Field(description="The limits that it breaks. It is kept all the same.")


class Giving(BaseModel):
    model_config = ConfigDict(extra="forbid")

    campaign: UUID
    to: UUID | None = Field(default=None, description="A character; null for the party stash.")
    quantity: StrictInt = Field(default=1, ge=1, le=MOST_GIVEN)
    base: Id | None = Field(default=None, description="What a built-in enchantment goes on.")
    level: Positive = 1
    to_dx: Count = Field(default=0, description="How many of a weapon enchantment's points go to DX.")
    how: How = "openly"
    called: OptionalName = Field(default="", description="The name that the players see.")
    passes_for: UUID | None = Field(default=None, description="The item that a disguised one seems to be.")
    don: bool = Field(default=False, description="Put it on, or ready it, at once.")
    fits: bool = Field(default=False, description="Fine armour is made to fit the receiver.")


class Given(BaseModel):
    detail: str
