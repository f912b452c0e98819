"""C17: a campaign whose seed is known, or belongs to another, needs a new one for its future."""

from campaign.models import Campaign
from campaign.services.campaigns import new_seed


def replace_seed(campaign: Campaign) -> None:
    """For a locked campaign. The old hash is kept, since the dice thrown so far answer to it."""
    campaign.former_seeds.create(
        seed_hash=campaign.seed_hash,
        seed=campaign.revealed_seed or "",
        records=campaign.records.count(),
    )
    vars(campaign).update(new_seed())


def seeds_of_records(campaign: Campaign) -> dict[int, tuple[str, str | None]]:
    """By record, the hash of the seed that threw its dice, and that seed if it is out."""
    former = list(campaign.former_seeds.all())
    present = (campaign.seed_hash, campaign.revealed_seed)
    return {
        record: next(((s.seed_hash, s.seed or None) for s in former if number < s.records), present)
        for number, record in enumerate(campaign.records.values_list("pk", flat=True))
    }
