import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from bats import BatsError
from experiments.embeddings import minilm_embeddings, openai_embeddings


class Embedder(BaseHTTPRequestHandler):
    """OpenAI's endpoint with its documented limits, at worst a token a byte. It answers last text first."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        texts = request["input"]
        self.server.requests.append(request)
        if self.headers["Authorization"] != "Bearer good-key":
            return self.answer(401, {"error": {"message": f"Incorrect key: {self.headers['Authorization']}"}})
        too_many = len(texts) > 2048 or len("".join(texts).encode()) > 300_000
        if self.path != "/v1/embeddings" or too_many or len(self.server.requests) == self.server.fails_at:
            return self.answer(400, {"error": {"message": "Bad request"}})
        data = [
            {"index": index, "embedding": base64.b64encode(np.float32(vector(text))).decode()}
            for index, text in enumerate(texts)
        ]
        return self.answer(200, {"data": data[::-1], "model": request["model"], "object": "list"})

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


def vector(text):
    return [len(text), int(text.split()[0])]


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Embedder) as server:
        server.requests, server.fails_at = [], None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "good-key")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("BATS_CACHE", str(tmp_path))
        yield server
        server.shutdown()


@pytest.mark.parametrize(("count", "filler"), [(3000, "word"), (100, "é" * 2000)])
def test_requests_keep_within_the_limits_and_rows_keep_their_order(server, count, filler):
    texts = [f"{number} {filler}" for number in range(count)]
    assert openai_embeddings(texts).tolist() == [vector(text) for text in texts]
    assert [request["model"] for request in server.requests] == ["text-embedding-3-small"] * 2


def test_nothing_is_paid_for_twice(server, monkeypatch):
    texts = ["1 one", "2 two", "1 one"]
    first = openai_embeddings(texts)
    monkeypatch.delenv("OPENAI_API_KEY")
    assert openai_embeddings(texts).tolist() == first.tolist() == [vector(text) for text in texts]
    assert [request["input"] for request in server.requests] == [["1 one", "2 two"]]


def test_a_failed_run_resumes(server):
    texts, server.fails_at = [f"{number} word" for number in range(2050)], 2
    with pytest.raises(BatsError, match="BadRequestError"):
        openai_embeddings(texts)
    assert len(openai_embeddings(texts)) == 2050
    assert [len(request["input"]) for request in server.requests] == [2048, 2, 2]


def test_a_refusal_does_not_repeat_the_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "wrong-key")
    with pytest.raises(BatsError, match="AuthenticationError") as raised:
        openai_embeddings(["1 one"])
    assert "wrong-key" not in str(raised.value)


def test_nothing_is_sent_without_a_key_or_with_an_empty_text(server, monkeypatch):
    with pytest.raises(BatsError, match="empty"):
        openai_embeddings(["1 one", ""])
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(BatsError, match="OPENAI_API_KEY"):
        openai_embeddings(["1 one"])
    assert not server.requests


def test_minilm_puts_like_meanings_together(absent):
    texts = ["A dog is barking.", "Interest rates rose again in March.", "The puppy makes a loud noise."]
    try:
        dog, rates, puppy = minilm_embeddings(texts)
    except BatsError as error:
        absent(str(error))
    assert dog @ puppy > 0.4 > 0.1 > dog @ rates
    assert minilm_embeddings(texts[2:])[0] == pytest.approx(puppy, abs=1e-5)
