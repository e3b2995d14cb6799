from allauth.account import views as allauth_views
from django.contrib.auth.decorators import login_not_required
from django.urls import path, re_path

from charmanager.accounts import token_page, views

# Only the parts of allauth that are in use: the rest would send mail, which a server may not have.
urlpatterns = [
    path("", views.account, name="account"),
    path("tokens/", token_page.tokens, name="account-tokens"),
    path("mail/", views.mail_address, name="account-mail"),
    path("login/", allauth_views.login, name="account_login"),
    path("logout/", login_not_required(allauth_views.logout), name="account_logout"),
    path("signup/", allauth_views.signup, name="account_signup"),
    path("inactive/", allauth_views.account_inactive, name="account_inactive"),
    path("password/change/", allauth_views.password_change, name="account_change_password"),
    path("password/set/", allauth_views.password_set, name="account_set_password"),
    path("password/reset/", views.forgot_password, name="account_reset_password"),
    path("password/reset/done/", allauth_views.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth_views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("recover/", views.find_guest, name="find-guest"),
    path("recover/<slug:key>/", views.recover_guest, name="recover-guest"),
]
