import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from charmanager.accounts.addresses import client_address
from charmanager.accounts.links import absolute_url

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header; as any IP address is a valid host, each would get fresh attempts.
        return (credentials.get("username") or credentials.get("email") or "").lower()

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
