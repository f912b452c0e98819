"""The score sheet on the site: the set-up, the board, the calculator and the club's profiles."""
