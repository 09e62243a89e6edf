"""The emulated table: chips and wires, below the real libraries."""
