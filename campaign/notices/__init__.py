"""How notices reach people: the inbox, email, a club's channel and a calendar."""
