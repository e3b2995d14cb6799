import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from charmanager.accounts.addresses import client_address
from charmanager.accounts.links import absolute_url
from charmanager.accounts.models import User

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not settings.SIGNUP_CLOSED

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header; as any IP address is a valid host, each would get fresh attempts.
        return (credentials.get("username") or credentials.get("email") or "").lower()

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        # allauth forgets wrong guesses at the old password only for mail addresses.
        ratelimit.clear(self.request, action="login_failed", key=user.username.lower())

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
