"""Codes and records put into English or Russian."""
