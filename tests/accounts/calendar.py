from datetime import timedelta

from django.utils import timezone

from charmanager.accounts.models import OpenDay


def days_from_now(days):
    return timezone.localdate() + timedelta(days=days)


def open_for(days, until=0):
    """Record that guests used the site on so many days in a row, ending `until` days from now."""
    open_days = (OpenDay(day=days_from_now(until - back)) for back in range(days))
    OpenDay.objects.bulk_create(open_days, ignore_conflicts=True)
