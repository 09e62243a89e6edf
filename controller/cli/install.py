import click

from controller.maker.install import main


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Install, upgrade or remove the service on a Raspberry Pi."""
    main(arguments, "sabacc install")
