"""The table's devices: real, emulated and drawn."""
