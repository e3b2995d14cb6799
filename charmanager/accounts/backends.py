from uuid import UUID

from allauth.account import auth_backends
from django.db.models import QuerySet

from charmanager.accounts.models import User
from charmanager.site.queries import compiled


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    """allauth's backend, with a quicker way to fetch whoever is signed in."""

    def get_user(self, user_id: UUID) -> User | None:
        return next(iter(_active_user(user_id)), None)


@compiled
def _active_user(user_id: UUID) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)
