from allauth.account.forms import ResetPasswordKeyForm
from django import forms

from campaign.accounts.models import User
from campaign.accounts.time_zones import zone_choices
from campaign.services.accounts import reset_password


class ProfileForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(
        choices=lambda: [("", "Each campaign’s own"), *zone_choices()], required=False
    )

    class Meta:
        model = User
        fields = ["name", "time_zone"]


class NewPasswordForm(ResetPasswordKeyForm):
    def save(self) -> None:
        reset_password(self.user, self.cleaned_data["password1"])


class DeleteAccountForm(forms.Form):
    username = forms.CharField(label="Type your username to confirm")

    def __init__(self, user: User, data: dict[str, str] | None = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_username(self) -> str:
        if self.cleaned_data["username"].casefold() != self.user.username.casefold():
            raise forms.ValidationError(f"Your username is {self.user.username}.")
        return self.user.username
