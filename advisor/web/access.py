"""Who can reach the server: its key, its socket, and its address on the home network."""

from __future__ import annotations

import errno
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address

from advisor.formats.files import write_file
from advisor.game.errors import Message, OptionError
from advisor.practice.data_folder import data_folder, make_folder

USUAL_PORT, LOOPBACK = 7452, "127.0.0.1"


def kept_key(renew: bool = False) -> str:
    path = data_folder() / "key"
    with suppress(OSError, ValueError):
        if not renew and re.fullmatch(r"[\w-]{32}", key := path.read_text("ascii")):
            return key
    make_folder(path.parent)
    write_file(path, key := secrets.token_urlsafe(24), overwrite=True, is_secret=True)
    return key


def listening(port: int, phone: bool) -> socket.socket:
    try:
        return socket.create_server(("" if phone else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = Message(
                "port {port} is in use. If the advisor is already running, go to its page. Otherwise choose another "
                "with --port.",
                port=port,
            )
        else:
            problem = Message(
                "cannot listen on port {port}: {reason}. Choose another with --port.", port=port, reason=error.strerror
            )
        raise OptionError(problem) from None


def home_address() -> str | None:
    """This computer's, if it is on a private network."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # This only picks a route. Nothing is sent, and nobody has that address.
        address = ip_address(probe.getsockname()[0])
        return None if address.is_global or address.is_loopback else str(address)
    return None


def page_address(host: str, port: int, key: str) -> str:
    """A browser never sends the part after the #, so the key is in no log."""
    return f"http://{host}:{port}/#key={key}"
