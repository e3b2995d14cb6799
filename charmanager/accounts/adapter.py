import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from charmanager.accounts.addresses import client_address
from charmanager.accounts.links import absolute_url
from charmanager.accounts.models import User, fold_username

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not settings.SIGNUP_CLOSED

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """Check a new username. allauth would leave it to the database to say which names are the same."""
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.named(username):
            raise self.validation_error("username_taken")
        return username

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """Return the user with this name and password, under allauth's limit on wrong guesses.

        This replaces allauth's backend, which finds names by the database's idea of case and refuses namesakes.
        A backend of our own would sign everyone out, since each session names the backend that made it.
        """
        self.pre_authenticate(request, **credentials)
        users, password = User.objects.named(credentials["username"]), credentials["password"]
        if not users:
            make_password(password)  # So that an unknown name takes as long as a wrong password.
        user = next((user for user in users if user.check_password(password)), None)
        if user:
            self._rollback_login_failed_rl_usage()
        return user

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header; as any IP address is a valid host, each would get fresh attempts.
        return fold_username(credentials.get("username") or credentials.get("email") or "")

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        # allauth forgets wrong guesses at the old password only for mail addresses.
        ratelimit.clear(self.request, action="login_failed", key=user.folded_username)

    def is_safe_url(self, url: str) -> bool:
        # allauth would follow `next` to any allowed host, and so to any IP address.
        return url_has_allowed_host_and_scheme(url, allowed_hosts={self.request.get_host()})

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("characters:list")

    def get_reset_password_from_key_url(self, key: str) -> str:
        user_part, _, token = key.partition("-")
        return absolute_url(self.request, reverse("account_reset_password_from_key", args=[user_part, token]))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("Could not send mail; check CHARMANAGER_SMTP_URL")
            messages.error(self.request, "The mail could not be sent. Try again later, or use the contact page.")
            raise ImmediateHttpResponse(redirect(self.request.path)) from None
