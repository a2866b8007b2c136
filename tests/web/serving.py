"""A real `advisor serve`, and a player who talks to it."""

import io
import os
import subprocess
import sys
import time

import httpx

from tests.vision.apps import plain_app


class Server:
    def __init__(self, data, *options, **environment):
        command = [sys.executable, "-m", "advisor", "serve", "--no-open", *(options or ("--port", "0"))]
        environment = os.environ | {"ADVISOR_DATA": str(data), "LANGUAGE": "en"} | environment
        self.data = data
        self.process = subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
        )
        self.address = self.process.stdout.readline().strip()
        self.root, _, self.key = self.address.partition("/#key=")
        self.port = int(self.root.rpartition(":")[2])
        headers = {"Authorization": f"Bearer {self.key}"}
        self.client = httpx.Client(base_url=f"{self.root}/api", headers=headers, timeout=300, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.process.kill()
        self.errors = self.process.communicate()[1]

    def ask(self, method, path, **details):
        reply = self.client.request(method, path, **details)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def wait_for_engine(self):
        while not self.ask("GET", "status")["engine_is_ready"]:
            time.sleep(0.1)

    def deal(self, number, **rules):
        return self.ask("POST", "deals", json={"number": number}, params=rules)

    def add(self, text, **query):
        return self.ask("POST", "records", content=text, params=query)

    def send(self, game, do, **more):
        body = {"revision": game["revision"], "command": {"do": do, **more}}
        return self.client.post(f"games/{game['name']}/commands", json=body)

    def do(self, game, do, **more):
        reply = self.send(game, do, **more)
        assert reply.is_success, reply.text
        return reply.json()

    def advice(self, game, wanted="hint"):
        return self.ask("POST", f"games/{game['name']}/advice", params={"wanted": wanted})

    def next_moves(self, game):
        """Those of the hint, or None once the game is over."""
        advice = {"ending": None, "lines": []} if game["won"] else self.advice(game)
        return advice["ending"] or (advice["lines"][0]["moves"] if advice["lines"] else None)


def screenshot(position, **looks):
    file = io.BytesIO()
    plain_app(**looks).screenshot(position).save(file, "PNG", compress_level=1)
    return file.getvalue()
