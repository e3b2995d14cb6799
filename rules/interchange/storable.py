"""What any document must be before it is kept."""

import math
import re

from rules.errors import InvalidInput

MAX_DEPTH = 20
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def check_storable(data: object, whole: str, path: tuple[str, ...] = ()) -> None:
    """Refuse what no database could keep, or no JSON carry, wherever in a document it stands."""
    fault = ""
    if len(path) > MAX_DEPTH:
        fault, path = f"It is nested more than {MAX_DEPTH} levels deep.", path[:1]
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            check_storable(key, whole, path)
            check_storable(value, whole, (*path, str(key)))
    elif isinstance(data, str) and UNSTORABLE.search(data):
        fault = "Text cannot hold a NUL character or half of a surrogate pair."
    elif isinstance(data, float) and not math.isfinite(data):
        fault = "A number must be finite."
    if fault:
        raise InvalidInput.at(".".join(path) or whole, fault)
