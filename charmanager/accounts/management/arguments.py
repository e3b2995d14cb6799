from django.core.management import CommandError

from charmanager.accounts.models import User


def named_user(username: str, hint: str = "") -> User:
    """Find the one user that a command's argument means. `hint` is added to the error when there is none."""
    users = User.objects.named(username)
    if not users:
        raise CommandError(f"There is no account named {username!r}.{hint}")
    if len(users) > 1:
        raise CommandError(f"That could be {' or '.join(map(str, users))}. Give the name with its exact capitals.")
    return users[0]
