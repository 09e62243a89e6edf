"""What a maker needs to build a table: parts, wiring, cut files and things to print."""
