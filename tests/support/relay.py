"""A real relay process, and a tap that records all that passes to and from it."""

import select
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

import httpx

from pria.daemon.quiet_server import QuietServer
from pria.relay.database import RelayDatabase
from pria.relay.listening import listen, server_config
from pria.relay.server import relay_app


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class RunningRelay:
    """`with RunningRelay(folder) as relay`. It keeps its port when it is killed and started."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.secret, self.output = None, ""

    def start(self):
        command = [sys.executable, "-m", "pria", "relay", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, "--data", str(self.folder)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        for line in self.process.stdout:
            if line.startswith("Enrolment secret:"):
                self.secret = line.split()[-1]
            if "listening" in line:
                # The port takes connections already, so this waits for the server behind it.
                httpx.get(self.url, timeout=60, trust_env=False)
                return self
        raise AssertionError("the relay did not start")

    def kill(self):
        self.process.kill()
        self.output += self.process.communicate()[0]

    def files(self):
        return b"".join(path.read_bytes() for path in self.folder.iterdir())

    __enter__ = start

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()


@contextmanager
def relay_on_clock(folder, clock):
    """The relay in this process, so that days can pass. Gives its address and secret."""
    with closing(RelayDatabase(folder, clock)) as database, listen("127.0.0.1", 0, "") as listener:
        server = QuietServer(server_config(relay_app(database), {}))
        thread = threading.Thread(target=server.run, args=[[listener]])
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread.start()
        try:
            yield url, database.renew_secret()
        finally:
            server.stop()
            thread.join()


@contextmanager
def tapped(port):
    """Gives an address that leads to a loopback port, and a list of the bytes that have passed."""
    traffic = []

    def forward(client, *_):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
            while data := (source := select.select([client, server], [], [])[0][0]).recv(65536):
                traffic.append(data)
                (server if source is client else client).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), forward) as tap:
        tap.daemon_threads = True
        threading.Thread(target=tap.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{tap.server_address[1]}/", traffic
        finally:
            tap.shutdown()
