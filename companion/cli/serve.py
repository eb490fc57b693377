"""`companion serve` and `companion demo`."""

import socket
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from companion.cli.setup import data_option, opened, port_option, table_link
from companion.config import Config, SetupError
from companion.network import lan_address
from companion.scoring.book import Book

lan_option = click.option("--lan", is_flag=True, help="Let phones on this network connect.")


@click.command()
@lan_option
@port_option
@data_option
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    metavar="N",
    help="Run several processes. Needs PostgreSQL.",
)
@click.option("--proxy", is_flag=True, help="Run behind one https proxy, and trust its headers.")
def serve(lan: bool, port: int, data: Path | None, workers: int, proxy: bool) -> None:
    """Run the app. COMPANION_DATABASE_URL selects PostgreSQL."""
    from companion.server.run import listen, run

    config = Config.from_environment(data, lan=lan, proxy=proxy)
    with opened(config):
        if workers > 1 and not config.database_url:
            raise SetupError("SQLite takes one process. For --workers, set COMPANION_DATABASE_URL.")
        listener = listen(port, lan)
    click.echo(f"Tables are kept in {'PostgreSQL' if config.database_url else config.data}.")
    _announce(listener, lan, "")
    run(config, listener, workers)


@click.command()
@lan_option
@port_option
def demo(lan: bool, port: int) -> None:
    """Try a sample table of each game. Nothing is kept."""
    from companion.server.run import listen, run

    with TemporaryDirectory(prefix="companion-demo-") as folder:
        config = Config(Path(folder), lan=lan, demo=True)
        with opened(config) as tables:
            listener = listen(port, lan)
            host = (lan and lan_address()) or "127.0.0.1"
            for record in sorted(files("companion").joinpath("demo").iterdir(), key=str):
                table = tables.start(Book.read(record.read_bytes()))
                link = table_link(host, listener.getsockname()[1], table.key)
                click.echo(f"{table.log.table.game.title}: {link}")
        _announce(listener, lan, " The sample tables go with it.")
        run(config, listener)


def _announce(listener: socket.socket, lan: bool, afterword: str) -> None:
    import segno

    port = listener.getsockname()[1]
    click.echo(f"On this computer: http://127.0.0.1:{port}")
    if not lan:
        click.echo("To let phones connect, start it with --lan.")
    elif address := lan_address():
        click.echo(f"On a phone on the same wifi: http://{address}:{port}")
        segno.make_qr(f"http://{address}:{port}").terminal(compact=True, border=2)
    else:
        click.echo("This computer is on no network. Join a wifi for phones to reach it.")
    click.echo(f"Ctrl-C stops the server.{afterword}")
