"""Fetching the pipeline, from a small conda channel on loopback."""

import hashlib
import io
import json
import socket
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bats.parsing import download
from bats.support.errors import BatsError

ARCHIVE = "spacy-model-en_core_web_sm-3.8.0-0.tar.bz2"
WEIGHTS = "site-packages/en_core_web_sm/en_core_web_sm-3.8.0/weights"


@pytest.fixture(autouse=True)
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("BATS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("importlib.metadata.distributions", lambda **_: [])


def write_package(path, weights):
    manifest = {"paths": [{"_path": WEIGHTS, "sha256": hashlib.sha256(weights).hexdigest()}]}
    with tarfile.open(path, "w:bz2") as archive:
        for name, content in {WEIGHTS: weights, "info/paths.json": json.dumps(manifest).encode()}.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


@pytest.fixture
def channel(monkeypatch, tmp_path):
    """Serves the package, and gives the paths that were fetched."""
    folder = tmp_path / "channel" / "noarch"
    folder.mkdir(parents=True)
    write_package(folder / ARCHIVE, b"right")
    record = {"name": "spacy-model-en_core_web_sm", "version": "3.8.0", "build": "0", "build_number": 0}
    record |= {"subdir": "noarch", "sha256": hashlib.sha256((folder / ARCHIVE).read_bytes()).hexdigest()}
    (folder / "repodata.json").write_text(json.dumps({"packages": {ARCHIVE: record}}))
    fetched = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            fetched.append(self.path.rpartition("/")[2])

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(download, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield fetched
        server.shutdown()


def test_first_runs_at_once_fetch_one_whole_copy(channel):
    with ThreadPoolExecutor(4) as threads:
        copies = list(threads.map(lambda _: (download.default_pipeline() / "weights").read_bytes(), range(4)))
    assert copies == [b"right"] * 4
    assert channel.count(ARCHIVE) == 1


def test_a_damaged_copy_is_fetched_again(channel):
    (download.default_pipeline() / "weights").write_bytes(b"wrong")
    assert (download.default_pipeline() / "weights").read_bytes() == b"right"


def test_a_package_with_the_wrong_checksum_is_not_kept(channel, tmp_path):
    write_package(tmp_path / "channel" / "noarch" / ARCHIVE, b"wrong")
    with pytest.raises(BatsError, match="checksum"):
        download.default_pipeline()
    assert ARCHIVE in channel
    assert not list((tmp_path / "cache").rglob("weights"))


def test_without_a_network_one_line_says_how_to_work_offline(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr(download, "CHANNEL", f"http://127.0.0.1:{closed.getsockname()[1]}/channel")
        with pytest.raises(BatsError, match=r"^[^\n]*`bats download`[^\n]*BATS_CACHE[^\n]*--pipeline\.$"):
            download.default_pipeline()


def test_an_installed_copy_is_used(monkeypatch, tmp_path):
    metadata = tmp_path / "en_core_web_sm-3.8.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: en_core_web_sm\nVersion: 3.8.0\n")
    monkeypatch.undo()
    monkeypatch.syspath_prepend(tmp_path)
    assert download.default_pipeline() == tmp_path / "en_core_web_sm" / "en_core_web_sm-3.8.0"
