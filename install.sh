#!/bin/sh
# Installs, upgrades or removes the table's service on Raspberry Pi OS. See docs/install.md.
set -eu

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "The table needs Python 3.11 or later. Use Raspberry Pi OS Bookworm or Trixie." >&2
    exit 1
fi

# -B: root leaves no files in the checkout.
PYTHONPATH=$(dirname "$(readlink -f "$0")") exec python3 -B -P -m controller.maker.install "$@"
