from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from charmanager.accounts.models import ApiToken, User
from charmanager.accounts.tokens import find_token


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token ...`, checked against our hashed tokens."""

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = find_token(key)
        if token is None:
            raise AuthenticationFailed("This token is not valid. It may have been revoked.")
        return token.user, token
