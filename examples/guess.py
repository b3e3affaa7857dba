"""A game of one's own, with its board: HEROBOARD_KEY=... python guess.py [SERVER [PORT]]

The host makes the key with `heroboard-server admin add-app guess`. The key and the secret number
stay in this program, so a player's browser can forge no score.
"""

import json
import os
import secrets
import sys
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlsplit
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:7878"
HEADERS = {"Authorization": f"Bearer {os.environ['HEROBOARD_KEY']}"}
PAGE = """<!doctype html><meta charset="utf-8"><title>Guess</title><h1>{say}</h1>
<form><input name="name" value="{name}" placeholder="Your name" maxlength="40" required>
<input name="guess" type="number" min="1" max="100" required autofocus> <button>Guess</button></form>
<iframe src="{server}/embed/app.guess.fewest" title="Top ten" width="320" height="440"></iframe>"""
# By player: the secret number, and the guesses so far.
rounds: dict[str, tuple[int, int]] = {}


def call(method: str, path: str, body: dict[str, Any]) -> Any:
    url, data = f"{SERVER}/api/v1/apps/guess/boards/{path}", json.dumps(body).encode()
    with urlopen(Request(url, data, HEADERS, method=method), timeout=15) as answer:
        return json.load(answer)


def play(name: str, guess: int) -> str:
    # A real game has accounts, and sends their ids.
    player = {"id": name.casefold(), "name": name}
    number, tries = rounds.pop(player["id"], (1 + secrets.randbelow(100), 0))
    if guess != number:
        rounds[player["id"]] = (number, tries + 1)
        return "Higher!" if guess < number else "Lower!"
    try:
        record = call("POST", "fewest/scores", {"player": player, "score": tries + 1})
    except HTTPError as refusal:
        return f"Right, but: {json.load(refusal)['error']['message']}"
    return f"Right, in {tries + 1}! Your best is {record['score']}, at rank {record['rank']}."


class Game(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        form = dict(parse_qsl(urlsplit(self.path).query))
        name, guess = form.get("name", "").strip(), form.get("guess", "")[:3]
        say = play(name, int(guess)) if name and guess.isdecimal() else "Guess my number, up to 100"
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE.format(say=escape(say), name=escape(name), server=SERVER).encode())


call("PUT", "fewest", {"order": "low", "keep": "best", "title": "Fewest guesses", "unit": "moves"})
site = HTTPServer(("127.0.0.1", int(sys.argv[2]) if len(sys.argv) > 2 else 8000), Game)
print(f"play at http://127.0.0.1:{site.server_port}", flush=True)
site.serve_forever()
