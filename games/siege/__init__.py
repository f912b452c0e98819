"""The pages of a siege: set-up, logger, calculators and reference sheet."""
