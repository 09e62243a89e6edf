"""A built-in variant's id changes when the host adds or removes a file of the same name."""

from collections.abc import Mapping
from dataclasses import replace

from controller.config.variants import as_listed
from controller.engine.variant import Variant
from controller.journal.saved import Saved


def with_listed_ids(saved: Saved, variants: Mapping[str, Variant]) -> Saved:
    """The same match. Under its old id, the console would take it for the host's variant."""
    game, from_file = saved.game, saved.state.from_file
    coming = game.coming and (as_listed(variants, game.coming[0]), game.coming[1])
    game = replace(game, variant=as_listed(variants, game.variant), coming=coming)
    from_file = replace(from_file, variant=as_listed(variants, from_file.variant))
    return replace(saved, game=game, state=replace(saved.state, from_file=from_file))
