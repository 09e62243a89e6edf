"""table.toml and variant files, read and checked."""
