"""The public form of a figure: flat, with names where the stored form has ids. docs/api.md describes it."""

from rules.interchange.names import choice_named, native_language
from rules.interchange.public import PublicFigure
from rules.interchange.reading import read_figure
from rules.interchange.storable import MAX_DEPTH, UNSTORABLE, check_storable
from rules.interchange.writing import write_figure

__all__ = [
    "MAX_DEPTH",
    "UNSTORABLE",
    "PublicFigure",
    "check_storable",
    "choice_named",
    "native_language",
    "read_figure",
    "write_figure",
]
