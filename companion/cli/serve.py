"""`companion serve` and `companion demo`."""

import io
import socket
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import segno

from companion.cli.options import address_option, base_url, data_option, port_option
from companion.cli.samples import make_samples
from companion.config import Config, SetupError
from companion.network import lan_addresses
from companion.scoring.basics.words import listed
from companion.server.run import listen, run, stopping_cleanly
from companion.service.services import Services
from companion.storage.schema import open_for_writing

STAYS_AWAKE = "This computer stays awake until an hour after the last play. Keep its lid open."
MAY_SLEEP = (
    "Companion cannot keep this computer awake, and phones lose it while it sleeps. Turn sleep off"
    " in its power settings."
)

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
@address_option
def serve(
    lan: bool, port: int, data: Path | None, workers: int, proxy: bool, address: str | None
) -> None:
    """Run the app. COMPANION_DATABASE_URL selects PostgreSQL."""
    config = Config.from_environment(data, lan=lan, proxy=proxy, address=address)
    with stopping_cleanly():
        with open_for_writing(config):
            if workers > 1 and not config.database_url:
                raise SetupError(
                    "SQLite takes one process. For --workers, set COMPANION_DATABASE_URL."
                )
            listener = listen(port, lan)
        click.echo(f"Tables are kept in {'PostgreSQL' if config.database_url else config.data}.")
        private_url = f"http://127.0.0.1:{listener.getsockname()[1]}/all/{config.owner_token()}"
        click.echo(f"All of them, with QR codes (keep this link private): {private_url}")
        if lan:
            from companion.server.awake import stay_awake_during_play  # Slow to import.

            click.echo(STAYS_AWAKE if stay_awake_during_play(config) else MAY_SLEEP)
        _print_addresses(listener, config, "")
        run(config, listener, workers)


@click.command()
@lan_option
@port_option
@address_option
def demo(lan: bool, port: int, address: str | None) -> None:
    """Try a sample table of each game, a group and a club night. Nothing is kept."""
    with stopping_cleanly(), TemporaryDirectory(prefix="companion-demo-") as folder:
        config = Config(Path(folder), lan=lan, address=address, demo=True)
        with open_for_writing(config):
            services, listener = Services(), listen(port, lan)
            base = base_url(address if lan or address else "127.0.0.1", listener.getsockname()[1])
            for what, path in make_samples(services):
                click.echo(f"{what}: {base}{path}")
        _print_addresses(listener, config, " The sample tables go with it.")
        run(config, listener)


def _print_addresses(listener: socket.socket, config: Config, note_on_stopping: str) -> None:
    port = listener.getsockname()[1]
    click.echo(f"On this computer: http://127.0.0.1:{port}")
    if not config.lan:
        click.echo("To let phones connect, start it with --lan.")
    elif addresses := [config.address] if config.address else lan_addresses():
        click.echo(f"On a phone on the same wifi: http://{addresses[0]}:{port}")
        click.echo(qr_code(f"http://{addresses[0]}:{port}"))
        if others := listed(addresses[1:], "or"):
            click.echo(f"If a phone cannot open that, start it with --address {others}.")
    else:
        click.echo("This computer is on no network. Join a wifi for phones to reach it.")
    click.echo(f"Ctrl-C stops the server.{note_on_stopping}")


def qr_code(url: str) -> str:
    """A QR code for a terminal, in black and white whatever the terminal's own colours are."""
    blocks = io.StringIO()
    segno.make_qr(url).terminal(blocks, compact=True, border=2)
    return "\n".join(click.style(line, fg=231, bg=16) for line in blocks.getvalue().splitlines())
