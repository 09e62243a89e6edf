"""Kessel Sabacc: two cards, one of each family, as alike as can be."""
