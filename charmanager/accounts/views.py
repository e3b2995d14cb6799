from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from charmanager.accounts.forms import MailAddressForm, RecoveryLinkForm
from charmanager.accounts.guests import adopt_guest, current_player, recovery_path, require_player
from charmanager.accounts.models import User


@login_required  # The middleware alone would let a guest in.
@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account.html")


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def mail_address(request: HttpRequest) -> HttpResponse:
    """Add, change or remove the address that reset links go to."""
    user = require_player(request)
    form = MailAddressForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Your mail address is saved." if user.email else "Your mail address is removed.")
        return redirect("account")
    context = {"form": form, "site_sends_mail": settings.MAIL_ENABLED}
    return render(request, "account/mail_address.html", context, status=422 if form.errors else 200)


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        return render(request, "account/password_reset_without_mail.html")
    response: HttpResponse = allauth_views.password_reset(request)
    return response


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def find_guest(request: HttpRequest) -> HttpResponse:
    """Show a guest whose browser is not recognised the ways back, and take a pasted recovery link."""
    form = RecoveryLinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(recovery_path(form.cleaned_data["link"]))
    return render(request, "account/find_guest.html", {"form": form}, status=422 if form.errors else 200)


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def recover_guest(request: HttpRequest, key: str) -> HttpResponse:
    """Give this browser a guest's characters. A GET only asks, as chat apps open links by themselves."""
    guest = User.objects.filter(recovery_key=key, is_guest=True, is_active=True).first()
    if guest is None:
        return render(request, "account/recovery_dead.html", status=404)
    if request.method != "POST":
        return render(request, "account/recovery.html", {"already_here": current_player(request) == guest})
    adopt_guest(request, guest)
    messages.success(request, "Your characters are here.")
    return redirect("characters:list")
