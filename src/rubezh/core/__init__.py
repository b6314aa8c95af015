"""What every game stands on: the ruleset, dice, distributions, events and refusals."""
