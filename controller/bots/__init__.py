"""Computer players, and the odds they play on."""
