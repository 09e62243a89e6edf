"""From parts to a table: setup, doctor, flash and install."""
