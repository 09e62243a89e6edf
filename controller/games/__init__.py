"""Each game has its own folder. `known` finds them, and `ruleset` says what each must provide."""
