"""The server, as a program sees it."""

import json
import signal
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import advisor
from advisor.web.guard import MOST_AT_ONCE
from advisor.web.wording import ON_THE_PAGE
from advisor.words.language import speaking, translate
from tests.helpers import OPENING
from tests.vision.apps import good_game, played
from tests.web.serving import Server, screenshot

WON_DEAL = 4


def refused(reply, status=400):
    assert reply.status_code == status, reply.text
    assert list(reply.json()) == ["error"]
    return reply.json()["error"]


def test_eight_clients_at_once_get_the_commands_answers(server, run):
    asked = [
        {"position": f"deal:{n}", "think": n % 2 == 0, "lang": "ja" if n % 4 < 2 else "en", "draw": 1 if n > 5 else 3}
        for n in range(8)
    ]
    with ThreadPoolExecutor(8) as clients:
        replies = list(clients.map(lambda body: server.ask("POST", "hint", json=body), asked))
    for body, reply in zip(asked, replies, strict=True):
        options = ["--lang", body["lang"], "--draw", body["draw"], *["--think"] * body["think"]]
        assert reply == run("hint", body["position"], "--json", *options).json


def test_a_picture_is_read_as_the_command_reads_it(server, run, tmp_path):
    (tmp_path / "shot.png").write_bytes(picture := screenshot(played(5, 40)))
    assert server.ask("POST", "read", content=picture) == run("show", "shot.png", "--json").json
    assert "no picture" in refused(server.client.post("read", content=OPENING))
    assert "damaged" in refused(server.client.post("read", content=picture[:500]))


def test_text_is_never_opened(server, tmp_path):
    (path := tmp_path / "game.txt").write_text(OPENING)
    for text in (str(path), path.as_uri(), "-", "clipboard", "one-blunder"):
        assert "KC" not in refused(server.client.post("hint", json={"position": text})).replace("1: KC", "")
        refused(server.client.post("records", content=text))
    for name in ("..%2Fkey", "%2E%2E", "key"):
        assert server.client.get(f"games/{name}/record").is_client_error


@pytest.mark.parametrize(
    "body", ["", "[]", "{", "[" * 100_000, '{"position": "\\ud800"}', '{"position": "deal:7", "draw": 2}', "\xff"],
    ids=lambda body: repr(body[:20]),
)  # fmt: skip
def test_a_bad_body_is_refused_in_a_sentence(server, body):
    refused(server.client.post("hint", content=body.encode("latin-1")))


def test_a_refusal_is_in_the_language_asked_for(server):
    assert "列目" in refused(server.client.post("hint", json={"position": OPENING.replace("JH", "JX"), "lang": "ja"}))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": b"Bearer \xe9"}, 401),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "localhost.elsewhere.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_strangers_are_refused(server, headers, status):
    for path in ("games", "no-such-thing"):
        refused(server.client.get(path, headers=headers), status)


def test_the_page_needs_no_key_and_loads_nothing_from_elsewhere(server):
    page = httpx.get(server.root, trust_env=False)
    assert page.is_success and "default-src 'none'" in page.headers["Content-Security-Policy"]
    refused(httpx.get(server.root, headers={"Host": "elsewhere.example"}, trust_env=False), 403)
    refused(httpx.get(f"{server.root}/docs", trust_env=False), 404)


def test_large_bodies_are_refused_unread(server):
    assert "1 MB" in refused(server.client.post("hint", content=b" " * 1_000_001), 413)
    assert "50 MB" in refused(server.client.post("read", content=(b" " * 10**6 for _ in range(51))), 413)


def test_waiting_work_is_limited_and_a_client_that_leaves_frees_its_place(server):
    head = f"POST /api/hint HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {server.key}\r\n"
    slow = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(MOST_AT_ONCE)]
    for client in slow:
        client.sendall(f"{head}Expect: 100-continue\r\nContent-Length: 9\r\n\r\n".encode())
        assert b"100" in client.recv(99)
    refused(server.client.get("status"), 429)
    for client in slow:
        client.close()
    assert any(server.client.get("status").is_success for _ in range(500))


def test_a_game_dealt_here_shows_no_hidden_card_and_is_won_by_its_hints(server):
    game, deal = server.deal(WON_DEAL, draw=3), advisor.deal(WON_DEAL)
    told = json.dumps([game["scene"], game["choices"], server.advice(game)])
    assert not [card for card in deal.hide_face_down().unknown_cards + deal.stock if f'"{card}' in told]
    while moves := server.next_moves(game):
        game = server.do(game, "move", moves=moves)
    assert game["won"]
    assert advisor.review(server.data / "games" / f"{game['name']}.txt", with_hindsight=False).won


def test_a_second_tab_cannot_overwrite_the_first(server):
    first = second = server.deal(7)
    first = server.do(first, "click")
    assert "another tab" in refused(server.send(second, "move", moves=["AS-F"]), 409)
    assert server.ask("GET", f"games/{first['name']}")["revision"] == first["revision"]


def test_screenshots_go_on_with_one_game_and_know_a_restart_and_a_new_deal(server):
    def show(position, game=None):
        query = {"draw": 3} | ({"game": game["name"]} if game else {})
        return server.ask("POST", "pictures", content=screenshot(position), params=query)

    positions = good_game(5)
    game = first = show(positions[0])
    for position in positions[1:13]:
        game = show(position, game)
    assert game["name"] == first["name"] and game["moves"] == 12
    game = show(positions[0], game)
    assert game["name"] == first["name"] and "attempt 2" in game["standing"]
    assert any(any(column["down"]) for column in game["scene"]["columns"])
    other = show(played(6, 60), game)
    assert other["name"] != game["name"] and other["news"] == "A new deal."
    assert not any(any(column["down"]) for column in other["scene"]["columns"])


def test_a_game_joined_under_way_knows_its_deal_when_that_is_restarted(server):
    game = server.ask("POST", "pictures", content=screenshot(played(5, 60)), params={"draw": 3})
    game = server.do(game, "click")
    again = server.ask("POST", "pictures", content=screenshot(advisor.deal(5)), params={"game": game["name"]})
    assert again["name"] == game["name"] and "attempt 2" in again["standing"]


def test_a_new_deal_replaces_only_an_untouched_one(server):
    fresh, added = server.deal(7), server.add("deal:9")
    undone = server.do(server.do(server.deal(7), "click"), "undo")
    for game, status in [(fresh, 404), (added, 200), (undone, 200)]:
        server.ask("POST", "deals", json={"replaces": game["name"]})
        assert server.client.get(f"games/{game['name']}").status_code == status


def test_a_shared_window_is_followed_and_no_frame_is_kept(server):
    watch, games = server.ask("POST", "watches", params={"draw": 3})["name"], []
    for position in [*good_game(5)[:5], advisor.deal(6)]:
        games.append(server.ask("POST", f"watches/{watch}/frames", content=screenshot(position))["game"])
    assert [game["moves"] for game in games] == [0, 1, 2, 3, 4, 0]
    assert len({game["name"] for game in games}) == 2
    assert {path.suffix for path in server.data.rglob("*")} <= {"", ".txt", ".path", ".sqlite"}


def test_the_page_has_its_own_words_for_what_a_terminal_would_add(server):
    with speaking("ja"):
        assert all(translate(template) != template for template in ON_THE_PAGE), "such a sentence has been changed"
    game = server.do(server.add(OPENING), "move", moves=["7D-2"])
    assert "tap it" in refused(server.send(game, "name", cards=["KC"]))


def test_games_of_play_are_listed_copied_and_only_unlisted(server, run, monkeypatch, tmp_path):
    monkeypatch.setenv("ADVISOR_DATA", str(server.data))
    run("play", "deal:7", "--tips", stdin="AS\nquit\nn\n")
    saved = (tmp_path / "game-1.txt").read_bytes()
    (listed,) = [game for game in server.ask("GET", "games")["games"] if game["is_elsewhere"]]
    assert listed["title"] == "game-1.txt"
    refused(server.send(server.ask("GET", f"games/{listed['name']}"), "click"), 409)
    assert server.do(server.ask("POST", f"games/{listed['name']}/copy"), "click")["moves"] == 2
    server.ask("DELETE", f"games/{listed['name']}")
    refused(server.client.get(f"games/{listed['name']}"), 404)
    assert (tmp_path / "game-1.txt").read_bytes() == saved


def test_a_damaged_game_is_listed_with_its_fault(server):
    path = server.data / "games" / f"{server.deal(7)['name']}.txt"
    path.write_text(path.read_text() + "KH-F\n")
    (listed,) = [game for game in server.ask("GET", "games")["games"] if game["name"] == path.stem]
    assert not listed["opens"] and "KH" in listed["summary"]
    refused(server.client.get(f"games/{path.stem}"))


def test_a_game_and_the_key_outlive_the_server_until_the_key_is_renewed(data):
    with Server(data) as first:
        game = first.do(first.deal(7), "click")
    with Server(data, "--port", str(first.port)) as second:
        assert second.address == first.address
        assert second.do(game, "click")["moves"] == 2
    with Server(data, "--port", "0", "--new-key") as third:
        assert third.key != first.key
        third.ask("GET", "status")
        third.process.send_signal(signal.SIGINT)
        assert third.process.wait() == 0
    assert stat.S_IMODE((data / "key").stat().st_mode) == 0o600


def test_a_port_in_use_says_what_to_do(server, run):
    done = run("serve", "--port", server.port)
    assert (done.code, done.out) == (2, "") and "--port" in done.err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_full_disk_refuses_the_move_and_keeps_the_game(data):
    import resource

    with Server(data) as server:
        game = server.do(server.deal(7), "click")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100, -1))
        assert "Free some space" in refused(server.send(game, "click"))
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        assert server.do(game, "click")["moves"] == 2


def test_only_phone_listens_beyond_this_computer(monkeypatch, run):
    bound = []
    monkeypatch.setattr("advisor.web.server.serve_until_stopped", lambda sock, key: bound.append(sock.getsockname()[0]))
    monkeypatch.setattr("advisor.cli.commands.serve.home_address", lambda: "192.168.1.20")
    assert len(run("serve", "--port", 0, "--no-open").out.splitlines()) == 1
    first, second, *code = run("serve", "--port", 0, "--no-open", "--phone").out.splitlines()
    assert bound == ["127.0.0.1", "0.0.0.0"]
    assert second == first.replace("127.0.0.1", "192.168.1.20") and len(code) > 15
