from argparse import ArgumentParser

from django.core.management import BaseCommand, CommandError

from charmanager.accounts.models import User
from charmanager.party.departure import delete_account


class Command(BaseCommand):
    help = "Deletes an account for good. Its campaigns go on, and its characters in them pass to their GMs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: object, username: str, **options: object) -> None:
        if not (user := User.objects.filter(username__iexact=username).first()):
            raise CommandError(f"There is no account named {username!r}.")
        delete_account(user, leave_characters=True)
        self.stdout.write(f"Deleted {user}.")
