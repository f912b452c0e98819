"""Field battles on the site: the set-up, the board, the calculators and the reference sheet."""
