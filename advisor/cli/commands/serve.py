"""`advisor serve`."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress
from typing import Annotated

from typer import Option

from advisor.advice.limits import within
from advisor.cli.help import Help
from advisor.cli.output import err, show
from advisor.practice.data_folder import data_folder
from advisor.web.access import LOOPBACK, USUAL_PORT, home_address, kept_key, listening, page_address
from advisor.words.language import later, say

HELP = {
    "serve": Help(
        later("Open the advisor's page in a browser, on this computer or on a phone."),
        ["advisor serve", "advisor serve --phone", "advisor serve --port 0 --no-open"],
    ),
}


def serve(
    *,
    phone: Annotated[
        bool, Option("--phone", help=later("Also listen on the home network, and print a QR code."))
    ] = False,
    port: Annotated[int, Option(help=later("The port to listen on. 0 is any free one."))] = USUAL_PORT,
    opens: Annotated[bool, Option("--open/--no-open", help=later("Whether to open the browser."))] = True,
    new_key: Annotated[
        bool, Option("--new-key", help=later("Make a new key, so that old addresses and bookmarks stop working."))
    ] = False,
) -> None:
    within("--port", port, 0, 65_535)
    with listening(port, phone) as listener, suppress(KeyboardInterrupt):  # Ctrl-C is the usual way to stop.
        key, port = kept_key(new_key), listener.getsockname()[1]
        print(address := page_address(LOOPBACK, port, key), flush=True)
        if phone:
            _invite_a_phone(port, key)
        show(say("Your games are kept in {path}. Press Ctrl-C to stop.", path=data_folder()), err)
        if opens:
            _open_browser(address)
        from advisor.web.server import serve_until_stopped

        serve_until_stopped(listener, key)


def _invite_a_phone(port: int, key: str) -> None:
    import segno

    if not (host := home_address()):
        show(say("This computer is on no home network. Join the phone's Wi-Fi, and start again."), err)
        return
    print(address := page_address(host, port, key))
    segno.make_qr(address).terminal(compact=True)
    sys.stdout.flush()
    show(
        say(
            "Scan this with a phone on the same Wi-Fi. If it cannot connect, let Python through this computer's "
            "firewall. The connection is not encrypted, so use only a network that you trust."
        ),
        err,
    )


def _open_browser(address: str) -> None:
    import webbrowser

    # With no desktop, a text browser would take over the terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
