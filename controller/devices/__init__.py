"""Readings become orders, and views become faces and lights."""
