"""A table's pack as a file: written as TOML, and read from TOML or JSON as people's editors save them."""

import codecs
import json
import re
import tomllib
from dataclasses import dataclass
from typing import Any

import tomli_w

from rules.editing.draft import Data, Draft, Path, pruned, put, records_of
from rules.editing.options import choose_packs
from rules.editing.shelves import built_in_names
from rules.errors import InvalidInput
from rules.interchange import check_storable
from rules.interchange.storable import MAX_DEPTH
from rules.library import built_in_packs, read_pack

MAX_FILE_BYTES = 1024 * 1024
WHOLE = "file"
"""The path of a fault that is in no one field."""

_CLEARED = "cleared"
_FOR_BUILT_IN_PACKS = ("format", "id", "edition", "default", "order", "needs")
_MOST_DOTS = 2000  # tomllib takes minutes over one key of very many parts.
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FORMATS = {b"PK\x03\x04": "a Word, Excel or zip file", b"%PDF": "a PDF", b"{\\rtf": "rich text (RTF)"}


@dataclass(frozen=True)
class PackFile:
    own: Data
    packs: tuple[str, ...]
    """Those that it says it was written for."""
    encoding_guessed: bool = False


def write_file(draft: Draft) -> str:
    """TOML has no null, so the fields that the table has emptied are listed under `cleared`."""
    cleared: list[Path] = []
    body = _without_nulls(draft.own, (), cleared)
    head = {"needs": list(draft.packs)} | ({_CLEARED: cleared} if cleared else {})
    return tomli_w.dumps(head | {key: value for key, value in pruned(body).items() if key not in head})


def read_file(content: bytes) -> PackFile:
    """Raises InvalidInput. What only the packs under it can tell is left to `check`."""
    if len(content) > MAX_FILE_BYTES:
        raise InvalidInput.at(WHOLE, f"It is over {MAX_FILE_BYTES // 1024 // 1024} MB, which is too large for a pack.")
    text, guessed = _decoded(content)
    data = _parsed(text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n"))
    check_storable(data, WHOLE)
    _refuse_dates(data, ())
    if "house_rules" in data:  # A character or a campaign, as the API gives them.
        if not isinstance(data["house_rules"], dict):
            raise InvalidInput.at("house_rules", "There are no house rules in it.")
        data = {"needs": data.get("packs", [])} | data["house_rules"]
    _clear(data, data.pop(_CLEARED, []))
    needs = read_pack(data).needs
    if unknown := [each for each in needs if each not in built_in_packs()]:
        raise InvalidInput.at("needs", f"There is no pack “{unknown[0]}”.")
    for layer, kind, entry_id, fields in records_of(data):
        fields.pop("id", None)
        fields.pop("pack", None)
        if not fields and entry_id not in built_in_names(kind):
            raise InvalidInput.at(".".join((*layer, kind, entry_id, "name")), "A new entry needs a name.")
    return PackFile(pruned({k: v for k, v in data.items() if k not in _FOR_BUILT_IN_PACKS}), needs, guessed)


def imported(draft: Draft, file: PackFile, *, replace: bool, with_packs: bool) -> Draft:
    if with_packs and file.packs:
        names_edition = any(built_in_packs()[each].edition for each in file.packs)
        draft = choose_packs(draft, file.packs if names_edition else (*draft.packs, *file.packs))
    return Draft(draft.packs, file.own if replace else _laid_over(draft.own, file.own))


def _laid_over(under: Data, over: Data) -> Data:
    """Unlike `overlay`, it keeps nulls: they have yet to meet the built-in packs."""
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _laid_over(merged[key], value) if both_tables else value
    return merged


def _without_nulls(value: Any, path: Path, cleared: list[Path]) -> Any:
    if isinstance(value, list):  # A row replaces nothing, so its nulls are only defaults.
        return [_without_nulls(each, path, []) for each in value if each is not None]
    if not isinstance(value, dict):
        return value
    cleared += [(*path, key) for key, inner in value.items() if inner is None]
    return {key: _without_nulls(inner, (*path, key), cleared) for key, inner in value.items() if inner is not None}


def _clear(data: Data, paths: object) -> None:
    def is_path(path: object) -> bool:
        return isinstance(path, list) and 1 < len(path) < MAX_DEPTH and all(isinstance(key, str) for key in path)

    if not isinstance(paths, list) or not all(map(is_path, paths)):
        raise InvalidInput.at(_CLEARED, 'It must be a list of paths, like [["items", "club", "damage"]].')
    for path in paths:
        put(data, tuple(path), None)


def _decoded(content: bytes) -> tuple[str, bool]:
    for start, what in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise InvalidInput.at(WHOLE, f"It is {what}. Save the pack as plain text.")
    encoding = next((name for mark, name in _MARKED_ENCODINGS if content.startswith(mark)), "")
    if not encoding and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            text = content.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text, attempt == "cp1252"
    raise InvalidInput.at(WHOLE, "It is not text in an encoding that can be read. Save it as plain text, in UTF-8.")


def _parsed(text: str) -> Data:
    if not text.strip():
        raise InvalidInput.at(WHOLE, "It is empty.")
    is_json = text.lstrip().startswith("{")
    if not is_json and any(part.count(".") > _MOST_DOTS for part in re.split("[=\n]", text)):
        raise InvalidInput.at(WHOLE, "It is nested too deeply.")
    try:
        data: Data = json.loads(text, object_pairs_hook=_once_each) if is_json else tomllib.loads(text)
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise InvalidInput.at(WHOLE, _syntax_fault(error, text, "JSON" if is_json else "TOML")) from None
    except InvalidInput:
        raise
    except (RecursionError, ValueError):
        raise InvalidInput.at(WHOLE, "It is nested too deeply, or has a number with too many digits.") from None
    return data


def _syntax_fault(error: ValueError, text: str, language: str) -> str:
    lines, number = text.split("\n"), re.search(r"line (\d+)", str(error))
    line = lines[min(int(number[1]), len(lines)) - 1].strip() if number else ""
    fault = f"It is not valid {language}: {error}." + (f" That line reads: {line[:120]}" if line else "")
    if re.search("[=:[]\\s*[“”‘’„]|^[“”]", line):
        return f'{fault} — it has curly quotation marks, where straight ones (") are needed.'
    if "\xa0" in line:
        return f"{fault} — it has a no-break space, where an ordinary one is needed."
    return fault


def _once_each(pairs: list[tuple[str, Any]]) -> Data:
    data: Data = {}
    for key, value in pairs:
        if key in data:
            raise InvalidInput.at(WHOLE, f"{key[:80]!a} is given twice in one place, and one would be lost.")
        data[key] = value
    return data


def _refuse_dates(value: object, path: Path) -> None:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _refuse_dates(inner, (*path, str(key)))
    elif not isinstance(value, str | int | float | None):
        raise InvalidInput.at(".".join(path), "No field takes a date or a time. If it is text, put it in quotes.")
