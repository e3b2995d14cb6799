from django.core.management import BaseCommand

from charmanager.accounts.guests import clear_expired_guests


class Command(BaseCommand):
    help = "Deletes expired guests with their characters, and expired sessions."

    def handle(self, *args: object, **options: object) -> None:
        count = clear_expired_guests()
        if options["verbosity"]:
            self.stdout.write(f"Expired guests deleted: {count}")
