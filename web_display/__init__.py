"""The pages: wall, phones, dealer console, history and workbench."""
