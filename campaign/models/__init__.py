from campaign.models.scenarios import ClubScenario

__all__ = ["ClubScenario"]
