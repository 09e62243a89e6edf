"""The loop: the only writer of the table's state."""
