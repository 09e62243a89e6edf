"""Parts lists, wiring diagrams, cut files and printables."""
