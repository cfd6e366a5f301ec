import pytest
from pydantic import BaseModel, Field
from starlette.responses import Response
from starlette.testclient import TestClient

from saiten.web.guards import MAX_BODY_BYTES, POLICY, guarded_app


class Note(BaseModel):
    text: str = Field(max_length=10**6)


@pytest.fixture
def client():
    app = guarded_app(["Quiz.School.example"])

    @app.get("/")
    def read():
        return "read"

    @app.get("/own")
    def own():
        return Response(headers={"Content-Security-Policy": "default-src 'none'"})

    @app.post("/")
    def write(note: Note):
        return note.text

    # The client calls the app directly; this is only the address that it claims to have reached.
    return TestClient(app, "http://192.0.2.7:8000")


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1", "[::1]:8000", "192.0.2.7:8000", "QUIZ.school.example"]
)
def test_it_answers_to_its_own_names(client, host):
    assert client.get("/", headers={"Host": host}).json() == "read"


@pytest.mark.parametrize(
    "host", ["other.example", "192.0.2.8:8000", "localhost.other.example", "x@localhost", "[", ""]
)
def test_a_foreign_host_is_refused(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://192.0.2.7:8000", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://192.0.2.7:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_a_write_must_not_come_from_another_site(client, headers, status):
    assert client.post("/", json={"text": "hi"}, headers=headers).status_code == status


def test_a_link_from_another_site_opens(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_json_sent_as_a_plain_form_is_refused(client):
    reply = client.post("/", content='{"text": "hi"}', headers={"Content-Type": "text/plain"})
    assert reply.status_code == 422


def test_a_large_body_is_refused_with_or_without_its_length(client):
    body, json = b'{"text": "' + b"a" * MAX_BODY_BYTES + b'"}', {"Content-Type": "application/json"}
    assert client.post("/", content=body, headers=json).status_code == 413
    assert client.post("/", content=iter([body]), headers=json).status_code == 413


@pytest.mark.parametrize("body", [b'{"text": "\\ud800"}', b"\xff\xfe\x00", b"{", b"[" * 20_000])
def test_a_broken_body_is_the_clients_fault(client, body):
    reply = client.post("/", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code in (400, 422)


def test_every_reply_has_the_security_headers_unless_it_sets_its_own(client):
    for reply in (client.get("/"), client.get("/absent"), client.get("/", headers={"Host": "x"})):
        assert reply.headers["Content-Security-Policy"] == POLICY
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert client.get("/own").headers["Content-Security-Policy"] == "default-src 'none'"
