"""A game that only the tests have. It shows that a game needs nothing outside its folder."""
