"""Speed, memory and long runs."""
