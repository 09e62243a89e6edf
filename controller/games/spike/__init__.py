"""Corellian Spike: the boxed game, played to zero."""
