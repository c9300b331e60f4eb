from django.contrib.auth.views import LogoutView
from django.urls import path

from characters.views import accounts, building, hosting, rules_pages, tokens

urlpatterns = [
    path("account/", accounts.account, name="account"),
    path("account/new-link/", accounts.replace_device_link, name="replace-device-link"),
    path("account/sign-out-others/", accounts.sign_out_others, name="sign-out-others"),
    path("account/tokens/", tokens.tokens_page, name="tokens"),
    path("account/tokens/<slug:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("continue/<slug:key>/", accounts.continue_here, name="continue-here"),
    path("host/<slug:key>/", hosting.host_link, name="host-link"),
    path("log-in/", accounts.LogIn.as_view(), name="log-in"),
    path("log-out/", LogoutView.as_view(), name="log-out"),
    path("games/<slug:slug>/build/", building.build, name="build"),
    path("games/<slug:slug>/rules/", rules_pages.rules_page, name="rules"),
    path("credits/", rules_pages.credits_page, name="credits"),
]
