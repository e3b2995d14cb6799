"""The game's words, each in one plain sentence, for someone who has never played."""

import tomllib
from functools import cache
from pathlib import Path

from rules.schema.values import Shape
from rules.text import fold


class Term(Shape):
    id: str
    name: str
    meaning: str
    also: tuple[str, ...] = ()
    """Everyday words that someone might look it up by."""
    numbers: tuple[str, ...] = ()
    """How the titles begin of the numbers that it explains."""


@cache
def glossary() -> dict[str, Term]:
    """Return the terms by id, in the order of their names."""
    written = tomllib.loads((Path(__file__).parent / "glossary.toml").read_text(encoding="utf-8"))
    terms = (Term(id=key, **fields) for key, fields in written.items())
    return {term.id: term for term in sorted(terms, key=lambda term: term.name.casefold())}


@cache
def _meanings() -> list[tuple[str, str]]:
    beginnings = [(beginning, term.meaning) for term in glossary().values() for beginning in term.numbers]
    return sorted(beginnings, key=lambda pair: -len(pair[0]))


def meaning_of(title: str) -> str:
    """Say what the number with this title is for."""
    return next((meaning for beginning, meaning in _meanings() if title.startswith(beginning)), "")


def terms_matching(query: str) -> list[Term]:
    """Find the terms that hold every word of a query, those that are called so first."""
    words = [folded for word in query.split() if (folded := fold(word))]

    def holds_all(*texts: str) -> bool:
        return all(word in " ".join(map(fold, texts)) for word in words)

    found = [term for term in glossary().values() if words and holds_all(term.name, term.meaning, *term.also)]
    return sorted(found, key=lambda term: not holds_all(term.name, *term.also))
