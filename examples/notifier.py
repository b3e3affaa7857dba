"""Announces every new top-three record: python notifier.py [SERVER [CHAT_WEBHOOK]]"""

import json
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:7878"
WEBHOOK = sys.argv[2] if len(sys.argv) > 2 else None
# With this, it also tells of what happened while it was not running.
PLACE = Path("last-event-id")


def events() -> Iterator[dict[str, str]]:
    headers = {"Last-Event-ID": PLACE.read_text() if PLACE.exists() else ""}
    # The server is never silent for over 50 s.
    with urlopen(
        Request(f"{SERVER}/api/v1/events?topics=records", None, headers), None, 60
    ) as lines:
        event: dict[str, str] = {}
        for line in lines:
            if line == b"\n":
                yield event
                event = {}
            else:
                field, _, value = line.decode().rstrip("\n").partition(": ")
                event[field] = value


def announce(text: str) -> None:
    print(text, flush=True)
    if WEBHOOK:
        # Names are whatever players typed. This is how Slack keeps <!channel> from being a mention.
        body = {"text": text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")}
        headers = {"Content-Type": "application/json"}
        urlopen(Request(WEBHOOK, json.dumps(body).encode(), headers), timeout=10).close()


while True:
    try:
        for event in events():
            if event.get("event") == "record":
                news = json.loads(event["data"])
                board, record = news["board"], news["record"]
                names = " and ".join(player["name"] for player in record["players"])
                if record["rank"] <= 3:
                    announce(f"{names}: number {record['rank']} on {board}, with {record['score']}")
            PLACE.write_text(event["id"])
    except (OSError, HTTPException) as error:
        print(f"trying again after: {error}", file=sys.stderr)
    time.sleep(2)
