"""Queues for a Minesweeper race, plays it, and prints the result: python bot.py [SERVER]"""

import json
import sys
import time
from itertools import count, product
from typing import Any
from urllib.request import Request, urlopen

import jsonpatch
from websockets.sync.client import connect

Cell = tuple[int, int]
SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:7878"


def post(path: str, body: dict[str, Any], token: str = "") -> Any:
    headers = {"Authorization": f"Bearer {token}"}
    request = Request(f"{SERVER}/api/v1{path}", json.dumps(body).encode(), headers)
    with urlopen(request, timeout=30) as answer:
        return None if answer.status == 202 else json.load(answer)


def choose(view: Any) -> tuple[str, Cell]:
    cells = {(x, y): cell for y, row in enumerate(view["cells"]) for x, cell in enumerate(row)}
    if cells[start := (view["start"][0], view["start"][1])] == "#":
        return "open", start
    # A clue is a set of hidden cells, and how many mines are among them.
    hidden = {at for at, cell in cells.items() if cell == "#"}
    clues = [(hidden, view["mines_left"])]
    for (x, y), cell in cells.items():
        around = set(product(range(x - 1, x + 2), range(y - 1, y + 2)))
        if cell.isdigit() and around & hidden:
            clues.append((around & hidden, int(cell) - sum(cells.get(at) == "F" for at in around)))
    clues += [(a - b, in_a - in_b) for (a, in_a), (b, in_b) in product(clues, clues) if b < a]
    for group, mines in clues:
        if mines in (0, len(group)):
            return "flag" if mines else "open", min(group)
    return "open", min(min(clues, key=lambda clue: clue[1] / len(clue[0]))[0])


token = post("/players", {"bot": True})["token"]
polls = (post("/queue", {"game": "mines", "mode": "versus"}, token) for _ in range(15))
room = next(filter(None, polls), None) or sys.exit("no other bot came in five minutes")

with connect(room["ws_url"]) as socket:
    socket.send(json.dumps({"type": "hello", "protocol": 1, "token": token}))
    socket.send(json.dumps({"type": "ready"}))
    view: Any = None
    seqs, seq = count(1), 0
    for message in map(json.loads, socket):
        match message["type"]:
            case "snapshot":
                view = message["view"]
            case "diff":
                view = jsonpatch.apply_patch(view, message["patch"])
            case "result":
                print(json.dumps(message["result"], indent=2))
                break
            case "error":
                sys.exit(message["message"])
        # One move at a time. One that is rejected, as on a frozen board, is acknowledged too.
        if message.get("ack") == seq and 100 not in view["progress"]:
            time.sleep(0.1)
            (action, (x, y)), seq = choose(view), next(seqs)
            move = {"action": action, "x": x, "y": y}
            socket.send(json.dumps({"type": "input", "seq": seq, "input": move}))
