"""What the two archives share: zipping, and figures in files that are small enough to import again."""

import time
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.db.models import F, QuerySet

from charmanager.characters.access import open_rolls
from charmanager.characters.models import Character
from charmanager.costly import stop_if_caller_gone
from charmanager.exchange import json_file
from charmanager.exchange.reading import MAX_BYTES, MAX_FIGURES
from charmanager.exports.files import numbered_name
from charmanager.exports.subjects import portrait_of

Record = dict[str, Any]
Files = Iterable[tuple[str, bytes | Iterable[bytes]]]
"""Names and contents. A file that grows with play comes in pieces."""

AUTHOR_AND_DATE = {"by": F("event__author_name"), "when": F("event__created")}
ROLL_FIELDS = ("title", "verdict", "account", "damage", "faces")

ROWS_AT_ONCE = 50

_MAX_FILE_BYTES = MAX_BYTES * 3 // 4
"""Under the import limit, to allow for a list's deeper indentation and an upload's own headers."""


def zipped(files: Files) -> IO[bytes]:
    """Zip the files on disk, a piece at a time, so that years of play need little memory."""
    packed = TemporaryFile()  # noqa: SIM115 - the response closes it.
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files:
            member = ZipInfo(name, time.localtime()[:6])
            member.compress_type = ZIP_DEFLATED
            with archive.open(member, "w") as stream:
                for piece in [content] if isinstance(content, bytes) else content:
                    stop_if_caller_gone()
                    stream.write(piece)
    packed.seek(0)
    return packed


def streamed_json(document: object) -> Iterator[bytes]:
    """Encode as `json_file.encode` does, but read each queryset or iterator in the document a few rows at a time."""
    yield from _json_pieces(document, b"\n")
    yield b"\n"


def _json_pieces(value: object, new_line: bytes) -> Iterator[bytes]:
    entries: Iterable[tuple[bytes, object]]
    if isinstance(value, QuerySet | Iterator):
        rows = value.iterator(ROWS_AT_ONCE) if isinstance(value, QuerySet) else value
        opening, closing, entries = b"[", b"]", ((b"", row) for row in rows)
    elif isinstance(value, dict) and any(isinstance(each, QuerySet | Iterator) for each in value.values()):
        opening, closing = b"{", b"}"
        entries = ((json_file.encode(key).rstrip() + b": ", each) for key, each in value.items())
    else:
        yield json_file.encode(value).rstrip().replace(b"\n", new_line)
        return
    yield opening
    comma = b""
    for label, each in entries:
        yield comma + new_line + b" " + label
        yield from _json_pieces(each, new_line + b" ")
        comma = b","
    yield new_line + closing if comma else closing


def in_folder(folder: str, files: Files) -> Files:
    return ((f"{folder}/{name}", content) for name, content in files)


def figure_files(
    stem: str, kind: Literal["campaign", "account"], name: str, members: Iterable[Record], rules: Record | None = None
) -> Files:
    """Split figures into files small enough to import again: `stem.json`, `stem-2.json` and so on."""
    for number, part in enumerate(_in_parts(members, rules or {}), 1):
        characters, creatures = ([], part) if stem == "creatures" else (part, [])
        document = json_file.write_collection(kind, name, characters, creatures, rules)
        filename = f"{stem}.json" if number == 1 else f"{stem}-{number}.json"
        yield filename, json_file.encode(document)


def _in_parts(members: Iterable[Record], rules: Record) -> Iterator[list[Record]]:
    part: list[Record] = []
    room = left = _MAX_FILE_BYTES - len(json_file.encode(rules))
    house_packs = 0
    for member in members:
        own = {key: value for key, value in member["figure"].items() if key not in rules}
        size = len(json_file.encode(member | {"figure": own}))
        if part and (size > left or house_packs >= json_file.MAX_HOUSE_PACKS or len(part) >= MAX_FIGURES):
            yield part
            part, left, house_packs = [], room, 0
        part.append(member)
        left, house_packs = left - size, house_packs + bool(own.get("house_rules"))
    if part:
        yield part


def histories_and_portraits(characters: Iterable[Character]) -> Files:
    """Yield each character's history, as its player can read it, and its portrait."""
    for number, character in enumerate(characters, 1):
        yield f"histories/{numbered_name(number, str(character), '.json')}", streamed_json(_history(character))
        if portrait := portrait_of(character):
            yield f"portraits/{numbered_name(number, str(character), '.webp')}", portrait


def _history(character: Character) -> Record:
    revisions = character.revisions.order_by("number")
    notes = character.review_notes.filter(campaign=character.campaign).order_by("pk")
    return {
        "name": str(character),
        "created": character.created,
        "deleted": character.deleted,
        "campaign": character.campaign.name if character.campaign else None,
        "changes": revisions.values("number", "words", "undone", "xp_change", "money_change", **AUTHOR_AND_DATE),
        "rolls": open_rolls(character.pk).reverse().values(*ROLL_FIELDS, **AUTHOR_AND_DATE),
        "review": notes.values("deed", "comment", "revision", **AUTHOR_AND_DATE),
    }
