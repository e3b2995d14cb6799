from argparse import ArgumentParser

from django.core.management import BaseCommand

from charmanager.accounts.management.arguments import named_user
from charmanager.party.departure import delete_account


class Command(BaseCommand):
    help = "Deletes an account for good. Its campaigns go on, and its characters in them pass to their GMs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: object, username: str, **options: object) -> None:
        user = named_user(username)
        delete_account(user, leave_characters=True)
        self.stdout.write(f"Deleted {user}.")
