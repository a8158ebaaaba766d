from contextlib import suppress

from django.contrib import auth, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from puzzlehall.hall import history, limits, players
from puzzlehall.hall.models import Player
from puzzlehall.hall.school.embargo import has_open_test
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.web.accounts import forms
from puzzlehall.web.forms import posted
from puzzlehall.web.queues import Queue, runs_in
from puzzlehall.web.site import errors
from puzzlehall.web.visitors import address_of, player_of


@runs_in(Queue.PASSWORDS, "POST")
def sign_up(request: HttpRequest, invitation: str = "") -> HttpResponse:
    role = players.role_offered_by(invitation)
    if invitation and not role:
        advice = _(
            "It has been used, or withdrawn. Each start of a hall withdraws the host's link."
        )
        return errors.page(404, _("That link no longer works"), advice)
    account = player_of(request)
    if invitation and account and account.has_account and "promote" in request.POST:
        with suppress(Refusal):  # If the link was just used, the profile shows the old role.
            players.promote(account, invitation)
        return _onward(account)
    form = forms.SignUp(*posted(request))
    if form.is_valid():
        name, password = form.cleaned_data["name"], form.cleaned_data["new_password"]
        with form.refusals_as_errors():
            _allow_a_password(request)
            player = players.sign_up(_guest_of(request), name, password, invitation)
            auth.login(request, player)
            messages.success(request, _("Welcome, {name}.").format(name=player.name))
            return _onward(player)
    context = {"form": form, "role": role, "guest": _guest_of(request)}
    return render(request, "accounts/sign_up.html", context, status=form.status)


@runs_in(Queue.PASSWORDS, "POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    form, guest = forms.SignIn(*posted(request)), _guest_of(request)
    if not guest:
        del form.fields["bring_games"]
    if form.is_valid():
        with form.refusals_as_errors():
            _allow_a_password(request)
            player = players.account_named(form.cleaned_data["name"])
            players.check_password(player, form.cleaned_data["password"])
            if guest and form.cleaned_data["bring_games"]:
                players.adopt(player, guest)
            auth.login(request, player)
            return _onward(player)
    return render(request, "accounts/sign_in.html", {"form": form}, status=form.status)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    messages.success(request, _("You are signed out."))
    return redirect("home")


@runs_in(Queue.PASSWORDS, "POST")
def change_password(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if not player or not player.has_account:
        return redirect("accounts:sign-in")
    form = forms.ChangePassword(*posted(request))
    if form.is_valid():
        with form.refusals_as_errors():
            _allow_a_password(request)
            players.check_password(player, form.cleaned_data["password"])
            players.set_password(player, form.cleaned_data["new_password"])
            auth.update_session_auth_hash(request, player)
            messages.success(request, _("Your password is changed."))
            return redirect("profile:index")
    return render(request, "accounts/password.html", {"form": form}, status=form.status)


@runs_in(Queue.BULK, "GET")
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if not player:
        return redirect("profile:index")
    if has_open_test(player):  # Their earlier games may hold one of the test's answers.
        raise PermissionDenied(_("You can download your data once your class's test has closed."))
    return JsonResponse(
        history.data_of(player),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": 'attachment; filename="puzzlehall.json"'},
    )


@runs_in(Queue.PASSWORDS, "POST")
def delete(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if not player:
        return redirect("profile:index")
    form = forms.Delete(*posted(request))
    if not player.has_account:
        del form.fields["password"]
    if form.is_valid():
        with form.refusals_as_errors():
            _allow_a_password(request)
            if player.has_account:
                players.check_password(player, form.cleaned_data["password"])
            players.delete(player)
            auth.logout(request)
            messages.success(request, _("Your name and all your games are deleted."))
            return redirect("home")
    return render(request, "accounts/delete.html", {"form": form}, status=form.status)


def _guest_of(request: HttpRequest) -> Player | None:
    player = player_of(request)
    return player if player and player.is_guest else None


def _onward(player: Player) -> HttpResponse:
    return redirect("classes:index" if player.may_teach else "profile:index")


def _allow_a_password(request: HttpRequest) -> None:
    limits.spend(limits.PASSWORDS_AT_AN_ADDRESS, address_of(request))
