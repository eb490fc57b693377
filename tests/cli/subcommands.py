"""The subcommands of `companion`, which it imports only on demand."""

import click

from companion.cli import main


def subcommands():
    context = click.Context(main)
    return {name: main.resolve_command(context, [name])[1] for name in main.commands}
