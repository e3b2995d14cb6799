"""The Fantasy Trip as pure functions. The names exported here are public; the modules below are internal."""

from rules.engine.derive import derive
from rules.errors import InvalidInput
from rules.figure import Figure
from rules.interchange import read_figure, write_figure
from rules.ruleset import Ruleset, get_ruleset
from rules.sheet import Sheet

__all__ = ["Figure", "InvalidInput", "Ruleset", "Sheet", "derive", "get_ruleset", "read_figure", "write_figure"]
