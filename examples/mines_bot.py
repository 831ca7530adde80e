"""A Minesweeper bot that plays over HTTP, with Python's standard library alone.

python3 mines_bot.py http://127.0.0.1:2567/              plays a board by itself
python3 mines_bot.py http://127.0.0.1:2567/m/ABCD2345    joins the room of an invite link
"""

import json
import random
import sys
import time
import uuid
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Refused(Exception):
    """The server's "no", with its status and its message."""


def call(url, body=None, token=None):
    """A GET, or with a body a POST. While the host is busy or restarts, it asks again."""
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    for _ in range(30):
        try:
            with urlopen(Request(url, data, headers), timeout=10) as reply:
                return json.load(reply)
        except HTTPError as error:
            if error.code not in (429, 502, 503, 504):
                is_json = "json" in error.headers.get("Content-Type", "")
                raise Refused(error.code, json.load(error)["error"]["message"] if is_json else error.reason)
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except OSError as error:
            # Only a seat has a match to come back to.
            if not token:
                sys.exit(f"Cannot reach {url}: {error}")
            time.sleep(1)
    sys.exit(f"Gave up on {url}")


def choose(rows):
    """A cell that one number proves to be safe, or else a guess. `.` is covered, `F` a flag, `*` a mine."""
    cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    numbers = []
    for (x, y), mark in cells.items():
        if mark.isdigit():
            around = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            numbers.append((int(mark), {cell for cell in around if cells.get(cell) in (".", "F", "*")}))

    mines = {cell for cell, mark in cells.items() if mark == "*"}
    for count, closed in numbers:
        if len(closed) == count:
            mines |= closed
    safe = {cell for count, closed in numbers if len(closed & mines) == count for cell in closed}
    unknown = [cell for cell, mark in cells.items() if mark == "." and cell not in mines]
    choices = [cell for cell in unknown if cell in safe] or unknown
    return random.choice(choices) if choices else None


def play(link):
    host, _, code = link.rstrip("/").partition("/m/")
    wish = {"game": "mines", "config": {"level": "beginner", "lives": 3}}
    room = f"{host}/api/matches/{code or call(f'{host}/api/matches', wish)['code']}"
    if call(room)["game"] != "mines":
        sys.exit("This bot plays only Minesweeper.")
    token = call(f"{room}/seats", {"name": "Python"})["token"]
    if not code:
        call(f"{room}/start", {}, token)

    while (match := call(room, token=token))["phase"] != "finished":
        cell = choose(match["view"]["rows"]) if match["phase"] == "playing" else None
        if cell is None:
            time.sleep(0.5)
            continue
        action = {"type": "open", "x": cell[0], "y": cell[1]}
        # These ids make it safe to send a move twice: it is played once, and never in a rematch.
        move = {"id": uuid.uuid4().hex, "match": match["match"], "action": action}
        try:
            call(f"{room}/actions", move, token)
        except Refused as refused:
            if refused.args[0] != 409:
                raise
            time.sleep(0.5)  # The rules said no: a friend was quicker, or it is not our turn.

    print("\n".join(match["view"]["rows"]))
    print(f"Result: {match['outcome']['result']}. Replay: {host}/r/{match['match']}")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].startswith(("http://", "https://")):
        sys.exit(__doc__)
    try:
        play(sys.argv[1])
    except Refused as refused:
        sys.exit(refused.args[1])
