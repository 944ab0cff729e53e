from tests.server.remote import Remote, connect
from tests.server.shortened import potra_with
from tests.support.running import serving


def test_a_silent_stream_sends_a_named_event_that_scripts_can_see(tmp_path):
    program = potra_with({"potra.live.streams.HEARTBEAT": 0.1})
    with serving(tmp_path / "data", program=program, prepared=True) as server:
        head = f"GET /live/ HTTP/1.0\nAuthorization: Bearer {Remote(server).token}\n\n"
        with connect(server, head) as connection, connection.makefile("rb") as lines:
            while lines.readline().strip():
                pass
            sent = b"".join(lines.readline() for _each in range(9))
    assert sent == b"retry: 2000\ndata: look\n\n" + b"event: beat\ndata: beat\n\n" * 2
