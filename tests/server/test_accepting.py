import asyncio
import socket

from potra.server.accepting import accept_for_ever


class Listener(socket.socket):
    """Its first accept fails, as Windows' does when a phone has left the Wi-Fi."""

    failed = False

    def accept(self):
        connection, address = super().accept()
        if not self.failed:
            self.failed = True
            connection.close()
            raise ConnectionResetError
        return connection, address


class Greeter(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"hola")
        transport.close()


def test_a_failed_accept_costs_only_that_connection_and_only_other_errors_are_logged(caplog):
    async def visit_twice(listener):
        accepting, heard = asyncio.create_task(accept_for_ever(listener, Greeter)), []
        for _each in range(2):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            heard.append(await asyncio.wait_for(reader.read(), 20))
            writer.close()
        for error in (ConnectionResetError(), ValueError()):
            asyncio.get_running_loop().call_exception_handler({"message": type(error).__name__, "exception": error})
        accepting.cancel()
        return heard

    # Windows' usual loop would not call the listener's own method.
    with Listener() as listener, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        assert runner.run(visit_twice(listener)) == [b"", b"hola"]
    assert caplog.messages == ["ValueError"]
