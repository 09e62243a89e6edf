"""`sabacc setup`: from wired parts to a table.toml, by pressing buttons and laying cards."""
