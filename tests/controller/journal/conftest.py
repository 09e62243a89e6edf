import pytest


@pytest.fixture
def _unsynced_journal():
    """These tests have the journal exactly as a table does."""
