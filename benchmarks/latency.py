"""Median times of small jobs in a warm process, printed as JSON: `python latency.py SENTENCES.json PASSAGES.json`."""

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Thread

import requests

import bats
from bats.web import Server, create_app


def milliseconds(work: Callable[[str], object], texts: Iterable[str]) -> float:
    times = []
    for text in texts:
        started = time.perf_counter()
        work(text)
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def editor() -> Callable[[str], object]:
    server, session = Server(port=0), requests.Session()
    Thread(target=server.run, args=[create_app("default")], daemon=True).start()
    address = f"{server.url.rstrip('/')}/api/explain"
    return lambda text: session.post(address, json={"text": text, "html": True}).raise_for_status()


if __name__ == "__main__":
    sentences, passages = (json.loads(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:])
    drafts = [" ".join(" ".join(passages[at : at + 4]).split()[:500]) for at in range(0, 120, 4)]
    timed = {name: milliseconds(getattr(bats, name), sentences[:300]) for name in ("score", "explain", "readability")}
    print(json.dumps(timed | {"editor": milliseconds(editor(), drafts)}))
