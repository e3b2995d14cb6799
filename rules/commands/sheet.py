"""All the commands that act on one character's sheet."""

from rules.commands import building, companions, gear, planning, playing
from rules.commands.base import SheetCommand
from rules.commands.registry import Registry

SHEET_COMMANDS = Registry(SheetCommand, building, planning, gear, playing, companions)
