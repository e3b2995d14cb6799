import pytest
from django.db import transaction

from charmanager.live.models import Notice
from charmanager.live.notices import NOTICES_KEPT, FellBehind, NoticeReader, announce


def test_each_notice_is_read_once_and_a_look_is_one_query(db, django_assert_num_queries):
    announce("old")
    reader = NoticeReader()
    announce("a", "b")

    with django_assert_num_queries(2):
        assert [reader.new_topics(), reader.new_topics()] == [{"a", "b"}, set()]


def test_a_lower_number_that_commits_later_is_not_missed(db):
    first = Notice.objects.create(topics="old").pk
    Notice.objects.create(pk=first + 2, topics="old")
    reader = NoticeReader()
    Notice.objects.create(pk=first + 4, topics="quick")
    assert reader.new_topics() == {"quick"}

    Notice.objects.bulk_create([Notice(pk=first + 1, topics="slow"), Notice(pk=first + 3, topics="slower")])
    assert [reader.new_topics(), reader.new_topics()] == [{"slow", "slower"}, set()]


def test_a_change_that_is_rolled_back_is_not_announced(db):
    reader = NoticeReader()
    with transaction.atomic():
        announce("never")
        transaction.set_rollback(True)

    assert reader.new_topics() == set()


def test_old_notices_are_cleared_and_a_reader_that_slept_through_it_knows(db):
    reader = NoticeReader()
    for _ in range(NOTICES_KEPT * 3 // 2):
        announce("busy")

    assert Notice.objects.count() <= NOTICES_KEPT * 5 // 4
    with pytest.raises(FellBehind):
        reader.new_topics()
