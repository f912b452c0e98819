from django.utils import timezone

from campaign.services import outages, sweep


def test_the_site_is_healthy_only_while_the_sweep_is_alive(client_for, time_machine):
    sweep.wake()
    assert client_for().get("/healthz").status_code == 200

    time_machine.move_to(timezone.now() + outages.ALIVE)
    unwell = client_for().get("/healthz")

    assert (unwell.status_code, unwell.json()) == (503, {"database": True, "sweep": False})
