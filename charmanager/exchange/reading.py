"""What every reader gives back, and the limits that they share."""

from dataclasses import dataclass

from rules.figure import Figure

MAX_BYTES = 2 * 1024 * 1024
MAX_FIGURES = 1000


class Unreadable(ValueError):
    """Text or a file that cannot be imported. The message names the cause, and is fit to show."""


@dataclass(frozen=True, slots=True)
class Guess:
    """Something that the source did not say outright."""

    words: str
    """As the source has them; empty if the guess fills a gap."""
    meaning: str
    """One sentence on what was made of them."""


@dataclass(frozen=True, slots=True)
class Stated:
    """A total that the source gives. It is never stored, only compared with what the rules find."""

    what: str
    """`adjDX`, `MA`, `Hits stopped`, or the name of a weapon, for its damage."""
    value: str


@dataclass(frozen=True, slots=True)
class Reading:
    figure: Figure
    notes: str = ""
    description: str = ""
    unread: tuple[str, ...] = ()
    """Text that was not understood. It is added to the notes when the figure is kept."""
    guesses: tuple[Guess, ...] = ()
    stated: tuple[Stated, ...] = ()
    source: str = ""
    """The part of the text that it was read from, if that is worth showing."""


def check_count(figures: int) -> None:
    if figures > MAX_FIGURES:
        raise Unreadable(f"That holds more than {MAX_FIGURES:,} figures. Import it in parts.")
