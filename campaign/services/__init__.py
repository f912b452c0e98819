"""Every change to a campaign: check the role, lock, load, call the rules, save, record."""
