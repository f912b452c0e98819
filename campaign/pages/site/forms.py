import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings

from campaign.accounts.models import User
from campaign.accounts.time_zones import zone_choices
from campaign.configuration.models import Site

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
_HOST = r"([a-z0-9][a-z0-9-]{0,62}\.)*[a-z0-9][a-z0-9-]{0,62}"
_USUAL_PORTS = {"http": 80, "https": 443}


def _leave_to_environment(field: forms.Field, variable: str, value: object) -> None:
    field.disabled, field.required, field.initial = True, False, value
    field.help_text = f"Set by {variable} in the site’s environment, which wins over this page."


class ClubForm(forms.Form):
    name = forms.CharField(label="The club’s name", max_length=60, required=False)
    time_zone = forms.ChoiceField(
        choices=zone_choices, help_text="For new campaigns, and for times outside any campaign."
    )
    open_signup = forms.BooleanField(
        label="Anybody may make an account, with no invitation", required=False
    )

    def __init__(self, site: Site, data: Any = None) -> None:
        initial = {"name": site.name, "time_zone": site.time_zone}
        super().__init__(data, initial=initial | {"open_signup": site.is_open_to_all})
        self.site = site
        if settings.OPEN_SIGNUP is not None:
            _leave_to_environment(self.fields["open_signup"], "PRAETORIUM_OPEN_SIGNUP", None)

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())  # it goes into the headers of emails

    def clean_open_signup(self) -> bool:
        is_ours = settings.OPEN_SIGNUP is None
        return bool(self.cleaned_data["open_signup"]) if is_ours else self.site.open_signup


class AddressForm(forms.Form):
    address = forms.CharField(
        label="The site’s address",
        help_text="Every link and QR code starts with this. On a laptop, leave it empty.",
        max_length=200,
        required=False,
        widget=forms.TextInput({"inputmode": "url", **_AS_TYPED}),
    )

    def __init__(self, site: Site, data: Any = None) -> None:
        super().__init__(data)
        self.fields["address"].initial = site.proposed_address or site.address
        if settings.PUBLIC_URL:
            _leave_to_environment(self.fields["address"], "PRAETORIUM_URL", settings.PUBLIC_URL)

    def clean_address(self) -> str:
        """As a browser would name it, from whatever page of the site was pasted in."""
        typed = self.cleaned_data["address"]
        if not typed:
            return ""
        unreadable = forms.ValidationError(
            "Give a whole address, such as https://wars.example.org or http://club.local:8000."
        )
        try:
            parts = urlsplit(typed)
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            raise unreadable from None
        if parts.scheme not in _USUAL_PORTS or not re.fullmatch(_HOST, host) or len(host) > 180:
            raise unreadable
        is_usual = port in (None, _USUAL_PORTS[parts.scheme])
        return f"{parts.scheme}://{host}{'' if is_usual else f':{port}'}"


class MailForm(forms.Form):
    """Shows only what the environment has left to be chosen."""

    mail_host = forms.CharField(
        label="Mail server",
        help_text="Your provider’s SMTP server, such as smtp.gmail.com.",
        max_length=200,
        widget=forms.TextInput({"inputmode": "url", **_AS_TYPED}),
    )
    mail_port = forms.IntegerField(label="Port", min_value=1, max_value=65535)
    mail_encryption = forms.ChoiceField(label="Encryption", choices=Site.Encryption.choices)
    mail_login = forms.CharField(
        label="Login",
        help_text="Often the whole email address.",
        max_length=200,
        required=False,
        widget=forms.TextInput(_AS_TYPED),
    )
    mail_password = forms.CharField(
        label="Password",
        help_text="Many providers want an app password, not your own. It is never shown again.",
        max_length=500,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    mail_sender = forms.EmailField(
        label="Send from",
        help_text="If empty, the login.",
        max_length=200,
        required=False,
    )
    test_to = forms.EmailField(label="Send the test to")

    def __init__(self, site: Site, operator: User, data: Any = None) -> None:
        shown = [name for name in self.base_fields if name not in ("mail_password", "test_to")]
        initial = {name: getattr(site, name) for name in shown}
        super().__init__(data, initial=initial | {"test_to": operator.email})
        self.site = site
        if site.mail_password:
            self.fields["mail_password"].help_text = "One is saved. Leave this empty to keep it."
        if self.is_bound:  # so the browser keeps what was typed, which is never sent back to it
            self.fields["mail_password"].widget.attrs["hx-preserve"] = True
        if settings.SENDS_EMAIL:
            self.fields = {name: self.fields[name] for name in ("mail_sender", "test_to")}
        if settings.EMAIL_FROM:
            del self.fields["mail_sender"]

    def clean_mail_host(self) -> str:
        host: str = self.cleaned_data["mail_host"].lower()
        if not re.fullmatch(_HOST, host):
            raise forms.ValidationError("Give the server’s name alone, such as smtp.gmail.com.")
        return host

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors or settings.SENDS_EMAIL:
            return
        if typed["mail_port"] == 465:  # RFC 8314: there, TLS starts with the first byte
            typed["mail_encryption"] = Site.Encryption.TLS
        if not (settings.EMAIL_FROM or typed["mail_sender"] or "@" in typed["mail_login"]):
            self.add_error("mail_sender", "Give the address that the site’s emails come from.")
        if typed["mail_login"]:
            self._check_login(typed)
        elif typed["mail_password"]:
            self.add_error("mail_login", "Give the login that goes with the password.")

    def _check_login(self, typed: dict[str, Any]) -> None:
        # The saved password is never sent to another server, which might be somebody's own.
        if (typed["mail_host"], typed["mail_login"]) == (self.site.mail_host, self.site.mail_login):
            typed["mail_password"] = typed["mail_password"] or self.site.mail_password
        is_here = typed["mail_host"] in ("localhost", "127.0.0.1")
        if not typed["mail_password"]:
            self.add_error("mail_password", "Type the password for this server and login.")
        elif not (typed["mail_login"] + typed["mail_password"]).isascii():
            self.add_error("mail_password", "Use a login and password with no accents or £ signs.")
        elif typed["mail_encryption"] == Site.Encryption.NONE and not is_here:
            self.add_error("mail_encryption", "Without it, the password could be read on its way.")


class MemberField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return obj.full_name


class ResetLinkForm(forms.Form):
    member = MemberField(
        User.objects.filter(is_active=True).order_by("username"),
        label="Who has forgotten theirs?",
        empty_label="Choose a member",
    )


class RestoreForm(forms.Form):
    file = forms.FileField(
        label="The backup",
        help_text="A ZIP file of up to 100 MB, as the Site page gave it.",
        widget=forms.FileInput({"accept": ".zip"}),
    )
