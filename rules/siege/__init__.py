"""Peter Hall's DBM Siege Rules, S1 to S21. The whole game is `rules.siege.game.SIEGE`."""
