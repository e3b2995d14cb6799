"""How large a document is. Every limit counts bytes of UTF-8, as a file would, and never JSON's `\\uXXXX` escapes."""

import json


def compact_json(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=str)


def utf8_size(text: str) -> int:
    return len(text.encode(errors="replace"))


def json_size(document: object) -> int:
    return utf8_size(compact_json(document))
