from charmanager.accounts.models import User
from charmanager.party.models import Claim


def cancel_claims_of(user: User, **_signal: object) -> None:
    """Cancel the claim links that a user has made, as whoever knew their old password could have made them."""
    Claim.objects.filter(issuer__user=user).delete()
