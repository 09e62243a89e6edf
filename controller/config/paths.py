"""Where the table keeps its files."""

from pathlib import Path

from platformdirs import user_data_path

SERVICE_UNIT = Path("/etc/systemd/system/sabacc.service")
SERVICE_DATA_DIR = Path("/var/lib/sabacc")


def default_data_dir() -> Path:
    """The service's directory once it is installed, so that every command sees the same table."""
    return SERVICE_DATA_DIR if SERVICE_UNIT.exists() else user_data_dir()


def user_data_dir() -> Path:
    return user_data_path("sabacc", appauthor=False)
