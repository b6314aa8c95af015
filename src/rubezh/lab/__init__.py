"""Studies of the rules, and the running of long ones."""
