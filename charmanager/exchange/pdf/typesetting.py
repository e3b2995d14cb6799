"""Runs Typst. What people wrote reaches it only as JSON, so none of it is ever read as markup."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import typst

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}

_HERE = Path(__file__).parent
_TYPST_PAPERS = {"a4": "a4", "letter": "us-letter"}
_LONG_RUN = re.compile(r"\S{22}(?=[^\W\d_]|[!-~])")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_HYPHEN_AS_MINUS = re.compile(r"(?:(?<=\dd)|(?<![\w-]))-(?=\d)")


def typeset(template: str, title: str, paper: Paper, content: object, pictures: Mapping[str, bytes] = {}) -> bytes:
    import typst  # Here, so that a process which prints nothing never loads it.

    data = {"title": _printable(title), "paper": _TYPST_PAPERS[paper], "content": _printable(content)}
    files: Any = {"main.typ": _source(template), "parts.typ": _source("parts"), **pictures}
    return typst.compile(files, font_paths=_fonts(), sys_inputs={"data": json.dumps(data)}, pdf_tags=False)


def _printable(value: object) -> object:
    """A word too long for its column is given places to break, or it would run off the page."""
    if isinstance(value, str):
        text = _HYPHEN_AS_MINUS.sub("\N{MINUS SIGN}", _CONTROLS.sub("", value.replace("\t", " ")))
        return _LONG_RUN.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    return [_printable(each) for each in value] if isinstance(value, list | tuple) else value


@cache
def _source(name: str) -> bytes:
    return (_HERE / "templates" / f"{name}.typ").read_bytes()


@cache
def _fonts() -> "typst.Fonts":
    """Ours have Latin, Greek and Cyrillic. For any other script Typst falls back on the host's."""
    import typst

    return typst.Fonts(include_system_fonts=True, include_embedded_fonts=False, font_paths=[str(_HERE / "fonts")])
