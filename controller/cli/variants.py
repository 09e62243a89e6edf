import textwrap
from collections.abc import Iterable
from pathlib import Path

import click

from controller.cli.options import echo_table, friendly_errors, variants_dir_option
from controller.config.variants import (
    BUILT_IN_SUFFIX,
    DEFAULT_VARIANT,
    built_in,
    find_variant,
    usable_variants,
)
from controller.engine.variant import Variant
from controller.games.known import listed_faces, reference
from controller.words.plans import how_to_play
from controller.words.results import ranking_rules


@click.command()
@click.argument("variant_id", metavar="[ID]", required=False)
@click.option("--toml", is_flag=True, help="Print a built-in variant's file, to start your own.")
@variants_dir_option
@friendly_errors()
def command(variant_id: str | None, toml: bool, data_dir: Path) -> None:
    """List the variants, or describe one."""
    if toml:
        # The host's folder stays unread: a shell may be redirecting this output into it.
        variant = find_variant(usable_variants(None), variant_id or DEFAULT_VARIANT)
        click.echo(built_in()[variant.id].read_text(encoding="utf-8"), nl=False)
        return
    folder = data_dir / "variants"
    variants = usable_variants(folder)
    if variant_id:
        _describe(find_variant(variants, variant_id))
    else:
        _list(variants.values())
        click.echo(f"\n`sabacc variants ID` describes one. Your own go in {folder}.")
        for id in built_in():
            if id + BUILT_IN_SUFFIX in variants:
                click.echo(f"{id} is your own file. The built-in one is {id}{BUILT_IN_SUFFIX}.")
        for unusable in variants.unusable:
            click.echo(f"\nCannot be used: {unusable.why}", err=True)
        if not all(unusable.misnamed for unusable in variants.unusable):
            raise click.exceptions.Exit(1)


def _list(variants: Iterable[Variant]) -> None:
    rows = []
    for variant in variants:
        about = reference(variant)
        name = f"{about.name} (default)" if variant.id == DEFAULT_VARIANT else about.name
        rows.append((variant.id, name, about.brief, about.special))
    echo_table(("ID", "NAME", "TURN", "SPECIAL HAND"), rows)
    click.echo("\nThe counts in brackets need a privilege card.", nl=False)


def _describe(variant: Variant) -> None:
    about = reference(variant)
    click.echo(f"{about.name} ({variant.id})\n")
    for face in listed_faces(variant):
        click.echo(f"  {face.title:<16}{face.text.replace('-', '−'):>4}")
    click.echo(f"\n{about.ranks}.")
    if about.compact:
        click.echo(f"{about.turn}\n{about.special}: {about.recipe}.")
        return
    for heading, text in how_to_play(about):
        click.echo("\n" + textwrap.fill(f"{heading}: {text}", 80))
    click.echo("\nHands, best first:")
    width = max(len(kind.name) for kind in about.ranking)
    for kind in about.ranking:
        click.echo(f"  {kind.name:<{width}}  {kind.meaning}")
    click.echo(
        "\n" + textwrap.fill(" ".join(["Ties:", *ranking_rules(variant)[1:], about.ties]), 80)
    )
