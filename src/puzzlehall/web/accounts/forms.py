from django import forms

from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext_lazy as _
from puzzlehall.web.forms import Form


def _name() -> forms.CharField:
    attrs = {"autocomplete": "username", "autocorrect": "off", "spellcheck": "false"}
    return forms.CharField(label=_("Name"), max_length=200, widget=forms.TextInput(attrs))


def _password(label: Text, purpose: str, advice: Text = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": purpose})
    return forms.CharField(
        label=label, help_text=advice, strip=False, max_length=500, widget=widget
    )


class SignUp(Form):
    name = _name()
    new_password = _password(_("Password"), "new-password", _("At least 8 characters."))


class SignIn(Form):
    name = _name()
    password = _password(_("Password"), "current-password")
    bring_games = forms.BooleanField(
        label=_("Add the games played here as a guest to my account"), required=False, initial=True
    )


class ChangePassword(Form):
    password = _password(_("Current password"), "current-password")
    new_password = _password(_("New password"), "new-password", _("At least 8 characters."))


class Delete(Form):
    password = _password(_("Password"), "current-password")
