"""Compiled queries and quick saves must give what Django's own would, on either database."""

from datetime import datetime, timedelta
from decimal import Decimal
from uuid import UUID, uuid4

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from charmanager.campaigns.models import Campaign, Seat
from charmanager.operations.models import Event
from charmanager.site.queries import compiled
from charmanager.site.saving import insert, update

AWKWARD = "100% of O'Brien's \"%s\" \\ $1; --"
on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")


def stored(row):
    return {name: value for name, value in vars(row).items() if not name.startswith("_")}


@compiled
def seats_named(name: str, since: datetime, is_gm: bool):
    return Seat.objects.select_related("campaign").filter(name=name, joined__gt=since, role="gm" if is_gm else "player")


@compiled
def events_of(author: UUID, after: int, rows: range):
    events = Event.objects.filter(author=author, pk__gt=after).order_by("pk")
    return events.values_list("pk", "command", "by_gm", "created")[rows.start : rows.stop]


def test_a_compiled_query_gives_whole_instances_for_each_calls_own_arguments(alice):
    campaign = Campaign.objects.create(name="Skarg", rules_id=uuid4(), purse=Decimal("12.345"))
    seat = Seat.objects.create(campaign=campaign, user=alice, name=AWKWARD, role="gm")
    before = seat.joined - timedelta(microseconds=1)

    [found] = seats_named(AWKWARD, before, True)

    assert (stored(found), stored(found.campaign)) == (stored(Seat.objects.get()), stored(Campaign.objects.get()))
    assert found.joined.utcoffset() == timedelta(0)
    assert seats_named("Another", before, True) == []
    assert seats_named(AWKWARD, seat.joined, True) == []
    assert seats_named(AWKWARD, before, False) == []


def test_a_compiled_query_gives_named_values(alice):
    events = [Event.objects.create(author=alice, command={"n": [number]}, by_gm=True) for number in range(4)]

    rows = events_of(alice.pk, events[0].pk, range(1, 3))

    assert rows == [(each.pk, each.command, True, each.created) for each in events[2:]]
    assert rows[0].command == {"n": [2]}
    assert events_of(uuid4(), 0, range(1, 3)) == []


@pytest.mark.parametrize("command", [None, {"say": AWKWARD, "n": [1, 2.5, None]}, []])
def test_a_quick_save_stores_what_django_would(alice, command):
    values = {"author": alice, "what": "test", "words": AWKWARD, "command": command, "created": timezone.now()}
    plain, inserted, updated = Event.objects.create(**values), insert(Event(**values)), insert(Event(what="test"))
    for name, value in values.items():
        setattr(updated, name, value)
    updated.author_name = "Not among the fields that are saved"

    update(updated, *values)

    rows = list(Event.objects.filter(command__isnull=command is None).order_by("pk").values())
    assert rows == [rows[0] | {"id": each.pk} for each in (plain, inserted, updated)]


def test_a_quick_save_fails_with_djangos_own_error(alice):
    insert(Event(author=alice, key="once"))

    with pytest.raises(IntegrityError), transaction.atomic():
        insert(Event(author=alice, key="once"))

    assert len(events_of(alice.pk, 0, range(5))) == 1


@on_postgresql
def test_postgresql_keeps_the_plans_of_compiled_queries_alone(alice):
    events_of(alice.pk, 0, range(7))
    for _ in range(10):
        Campaign.objects.filter(name="Plain").exists()

    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        kept = " ".join(statement for (statement,) in cursor)
    assert "LIMIT 7" in kept
    assert "Plain" not in kept


@on_postgresql
def test_a_connection_that_was_cut_just_after_its_check_is_replaced(transactional_db):
    assert events_of(uuid4(), 0, range(1)) == []
    assert connection.is_usable()
    with connection.get_new_connection(connection.get_connection_params()) as other:
        other.execute("SELECT pg_terminate_backend(%s, 5000)", [connection.connection.info.backend_pid])

    connection.close_if_unusable_or_obsolete()  # As each request begins.

    assert events_of(uuid4(), 0, range(1)) == []
