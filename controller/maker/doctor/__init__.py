"""`sabacc doctor`: checks a table part by part, and says how to mend what fails."""
