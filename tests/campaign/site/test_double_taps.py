"""A double tap on any form acts once."""

from django.urls import reverse

from campaign.models import Campaign


def solo_form(client):
    page = client.get(reverse("campaign:solo"), {"scenario": "gaul-52"})
    token = str(page.context["csrf_token"])
    return {"csrfmiddlewaretoken": token, "scenario": page.context["ref"], "side": "rome"}


def test_a_form_sent_twice_acts_once_and_both_land_in_the_same_place(person, client_for):
    client = client_for(person("caesar"))
    form = solo_form(client)

    first, second = (client.post(reverse("campaign:solo"), form) for _ in range(2))

    assert first.url == second.url == Campaign.objects.get().get_absolute_url()


def test_the_same_form_filled_in_again_on_purpose_acts_again(person, client_for):
    client = client_for(person("caesar"))

    for _ in range(2):
        client.post(reverse("campaign:solo"), solo_form(client))

    assert Campaign.objects.count() == 2
