"""Reads a JSON body, and refuses whatever would break the code or the database behind it."""

import json
import math
import re
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import JSONParser

MAX_DEPTH = 50
MAX_INTEGER = 2**63 - 1
# PostgreSQL can store neither NUL nor half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class StrictJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = json.loads(stream.read().decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise ParseError("The body is not valid UTF-8.") from None
        except json.JSONDecodeError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None
        except RecursionError:
            raise _too_deep() from None
        except ValueError:
            raise ParseError("The body holds a number with too many digits.") from None
        _check(data, ())
        return data


def _check(value: object, path: tuple[str | int, ...]) -> None:
    if len(path) > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise _invalid(path, "Text may not hold a NUL character or half of a surrogate pair.")
    elif isinstance(value, dict):
        for key, item in value.items():
            _check(key, path)
            _check(item, (*path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check(item, (*path, index))
    elif isinstance(value, int) and abs(value) > MAX_INTEGER:
        raise _invalid(path, "This number is too large.")
    elif isinstance(value, float) and not math.isfinite(value):
        raise _invalid(path, "This must be a finite number.")


def _invalid(path: tuple[str | int, ...], message: str) -> ValidationError:
    return ValidationError({".".join(map(str, path)) or "body": [message]})


def _too_deep() -> ParseError:
    return ParseError(f"The body is nested more than {MAX_DEPTH} levels deep.")
