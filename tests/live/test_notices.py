import pytest
from django.db import transaction

from charmanager.live.models import Notice
from charmanager.live.notices import NOTICES_KEPT, FellBehind, News, NoticeReader, announce, tapped_on


@pytest.fixture(autouse=True)
def _an_old_notice(db):
    """PostgreSQL's numbers go on from earlier tests, whose notices are gone."""
    announce("old")


def topics_read(reader):
    return {each.topic for each in reader.news()}


def test_a_notice_names_the_page_that_was_tapped_if_that_is_a_name(db):
    reader = NoticeReader()
    for screen in ("12ab", "\0" * 99):
        with tapped_on(screen):
            announce("tapped")
    announce("later")

    assert reader.news() == {News("tapped", "12ab"), News("tapped"), News("later")}


def test_each_notice_is_read_once_and_a_look_is_one_query(db, django_assert_num_queries):
    reader = NoticeReader()
    announce("a", "b")

    with django_assert_num_queries(2):
        assert [topics_read(reader), topics_read(reader)] == [{"a", "b"}, set()]


def test_a_lower_number_that_commits_later_is_not_missed(db):
    first = Notice.objects.create(topics="old").pk
    Notice.objects.create(pk=first + 2, topics="old")
    reader = NoticeReader()
    Notice.objects.create(pk=first + 4, topics="quick")
    assert topics_read(reader) == {"quick"}

    Notice.objects.bulk_create([Notice(pk=first + 1, topics="slow"), Notice(pk=first + 3, topics="slower")])
    assert [topics_read(reader), topics_read(reader)] == [{"slow", "slower"}, set()]


def test_a_change_that_is_rolled_back_is_not_announced(db):
    reader = NoticeReader()
    with transaction.atomic():
        announce("never")
        transaction.set_rollback(True)

    assert topics_read(reader) == set()


def test_old_notices_are_cleared_and_a_reader_that_slept_through_it_knows(db):
    reader = NoticeReader()
    for _ in range(NOTICES_KEPT * 3 // 2):
        announce("busy")

    assert Notice.objects.count() <= NOTICES_KEPT * 5 // 4
    with pytest.raises(FellBehind):
        topics_read(reader)
