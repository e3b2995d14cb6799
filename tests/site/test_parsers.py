import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.decorators import api_view, permission_classes
from rest_framework.response import Response
from rest_framework.test import APIRequestFactory


@api_view(["POST"])
@permission_classes([])
def echo(request):
    return Response(request.data)


def post(body, content_type="application/json"):
    return echo(APIRequestFactory().generic("POST", "/", body, content_type)).render()


BAD_BODIES = {
    "cut short": (b'{"st": ', "not valid JSON"),
    "bad UTF-8": (b'{"name": "\xff"}', "UTF-8"),
    "deep": (b"[" * 60 + b"]" * 60, "nested"),
    "very deep": (b"[" * 200_000, "nested"),
    "giant integer": (b'{"st": ' + b"9" * 5000 + b"}", "too many digits"),
    "large integer": (b'{"st": ' + b"9" * 30 + b"}", '"st":["This number is too large'),
    "NaN": (b'{"st": NaN}', '"st":["This must be a finite'),
    "infinite": (b'{"st": -1e999}', '"st":["This must be a finite'),
    "NUL": (rb'{"figure": {"talents": ["a\u0000"]}}', '"figure.talents.0":'),
    "half a pair": (rb'{"name": "\ud800"}', '"name":'),
    "half a pair in a key": (rb'{"\ud800": 1}', '"body":'),
}


@pytest.mark.parametrize(("body", "cause"), BAD_BODIES.values(), ids=BAD_BODIES)
def test_malformed_json_is_a_400_that_gives_the_cause(body, cause):
    response = post(body)
    assert response.status_code == 400
    assert cause in response.content.decode()


def test_any_script_passes_unchanged():
    data = {"name": "龍 🐉 <b>Ærlinn</b>", "st": 12, "weight": 0.5, "for": None, "starting": True}
    assert json.loads(post(json.dumps(data)).content) == data


def test_only_json_is_read():
    assert post("st=12", "application/x-www-form-urlencoded").status_code == 415


@given(st.binary())
def test_no_bytes_cause_a_crash(body):
    assert post(body).status_code in {200, 400}
