"""Who the server lets in. Each request here goes to a workbench that the test has started."""

import http.client
from urllib.parse import urlsplit

import pytest

from evenhand.workbench.guard import MAX_UPLOAD_MB
from tests.support import command
from tests.workbench.support import workbench

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}  # fmt: skip
WAYS_IN = {
    "page": ("GET", "/", {}, 200),
    "file": ("GET", "/static/workbench.css", {}, 200),
    "upload": ("POST", "/_nicegui/client/nobody/upload/1", {}, 404),
    "polling": ("GET", "/_nicegui_ws/socket.io/?EIO=4&transport=polling", {}, 200),
    "socket": ("GET", SOCKET, UPGRADE, 101),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with workbench(tmp_path_factory.mktemp("workbench")) as server:
        yield server


def fetch(server, method, path, headers):
    connection = http.client.HTTPConnection(urlsplit(server.address).netloc, timeout=120)
    try:
        connection.request(method, path, headers=headers)
        return connection.getresponse()
    finally:
        connection.close()


@pytest.fixture(scope="module")
def cookie(server):
    given = fetch(server, "GET", server.address.removeprefix(server.origin), {}).getheader("set-cookie")
    assert "HttpOnly" in given
    assert "SameSite=Strict" in given
    return given.partition(";")[0]


@pytest.mark.parametrize("way", WAYS_IN)
def test_each_way_in_needs_the_token_and_our_own_host_and_origin(server, cookie, way):
    method, path, headers, status = WAYS_IN[way]
    ours = headers | {"Cookie": cookie, "Origin": server.origin}
    assert fetch(server, method, path, ours).status == status
    refused = [
        headers,
        ours | {"Cookie": cookie[:-1]},
        ours | {"Cookie": cookie.partition("=")[0] + "="},
        ours | {"Host": "example.com"},
        ours | {"Host": "example.com", "Origin": "http://example.com"},
        ours | {"Origin": "http://example.com"},
        ours | {"Origin": "null"},
        ours | {"Origin": "http://127.0.0.1:1"},
        ours | {"Sec-Fetch-Site": "same-site"},
    ]
    assert [fetch(server, method, path, each).status for each in refused] == [403] * len(refused)


def test_a_wrong_token_sets_no_cookie(server):
    for token in ("", "wrong", "%C3%A9"):
        response = fetch(server, "GET", f"/?token={token}", {})
        assert (response.status, response.getheader("set-cookie")) == (403, None)


def test_it_listens_on_the_loopback_address_alone(server):
    listening = [each.laddr for each in server.process.net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", urlsplit(server.address).port)]


def test_an_upload_past_the_limit_is_refused_unread(server, cookie):
    path = WAYS_IN["upload"][1]
    too_long = {"Cookie": cookie, "Content-Length": str((MAX_UPLOAD_MB + 1) << 20)}
    assert fetch(server, "POST", path, too_long).status == 413
    assert fetch(server, "POST", path, {"Cookie": cookie, "Transfer-Encoding": "chunked"}).status == 411


def test_a_port_in_use_and_an_unknown_game_are_explained(server):
    taken = command("workbench", "--no-open", "--port", urlsplit(server.address).port)
    assert (taken.exit_code, taken.stdout) == (2, "")
    assert "this port is in use" in taken.stderr
    assert 'Did you mean "hearts"?' in command("workbench", "harts", "--no-open").stderr
