from allauth.account.models import EmailAddress
from django.db import transaction

from charmanager.accounts.models import User


@transaction.atomic
def set_mail_address(user: User, address: str) -> None:
    """Set the one address that reset links go to, or none with "". Links that were already sent stop working."""
    user.email = address.lower()  # allauth looks addresses up in lower case.
    user.save(update_fields=["email"])
    # allauth keeps its own copies, and would go on sending reset links to them.
    EmailAddress.objects.filter(user=user).delete()
