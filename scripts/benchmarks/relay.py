"""The relay's throughput and memory with 1,000 mailboxes, on loopback.

    python -m scripts.benchmarks.relay

Each mailbox gets an envelope each way, which is then collected and acknowledged.
"""

import secrets
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import psutil

from pria.relay.limits import MAX_MAILBOXES, MAX_WAITING
from pria.relay.mailboxes import Slot, receipt_of, token_hash
from tests.support.relay import RunningRelay

CLIENTS = MAX_WAITING - 4
ENVELOPES = {slot: secrets.token_bytes(slot.size) for slot in Slot}


def phases(owner):
    """Each phase's requests to one mailbox, as (method, slot, token, headers, body)."""
    sides = [(Slot.TO_PHONE, owner, "phone"), (Slot.TO_LAPTOP, "phone", owner)]
    return {
        "refuse (no work)": [("GET", Slot.TO_PHONE, "stranger", {}, None)] * 2,
        "make mailbox": [("PUT", None, owner, {"Token-Hash": token_hash("phone")}, None)],
        "deliver": [("PUT", slot, writer, {}, ENVELOPES[slot]) for slot, writer, _ in sides],
        "collect": [("GET", slot, reader, {}, None) for slot, _, reader in sides],
        "acknowledge": [
            ("DELETE", slot, reader, {"If-Match": receipt_of(ENVELOPES[slot])}, None)
            for slot, _, reader in sides
        ],
    }


def send(port, mailboxes, requests):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for mailbox in mailboxes:
            for method, slot, token, headers, body in requests:
                path = f"/v1/mailboxes/{mailbox}" + (f"/{slot}" if slot else "")
                connection.request(
                    method, path, body, {"Authorization": f"Bearer {token}", **headers}
                )
                reply = connection.getresponse()
                content = reply.read()
                expected = 401 if token == "stranger" else 200 if method == "GET" else 204
                assert reply.status == expected and (expected != 200 or content == ENVELOPES[slot])


def watch_memory(process, sizes):
    while True:
        try:
            sizes.append(process.memory_info().rss)
        except psutil.NoSuchProcess:
            return
        time.sleep(0.02)


def main():
    mailboxes = [secrets.token_hex(16) for _ in range(MAX_MAILBOXES)]
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningRelay(Path(folder)) as relay,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        process, sizes = psutil.Process(relay.process.pid), []
        threading.Thread(target=watch_memory, args=[process, sizes], daemon=True).start()
        print(f"{len(mailboxes)} mailboxes, {CLIENTS} clients")
        print(f"{'':18}{'requests/s':>12}{'per CPU-second':>16}{'CPU / refusal':>15}")
        floor = None
        for name, requests in phases(relay.secret).items():
            started, cpu_before = time.monotonic(), sum(process.cpu_times()[:2])
            shares = [mailboxes[n::CLIENTS] for n in range(CLIENTS)]
            for job in [pool.submit(send, relay.port, share, requests) for share in shares]:
                job.result()
            count = len(mailboxes) * len(requests)
            rate = count / (time.monotonic() - started)
            cost = (sum(process.cpu_times()[:2]) - cpu_before) / count
            floor = floor or cost
            print(f"{name:18}{rate:12.0f}{1 / cost:16.0f}{cost / floor:15.1f}")
        print(f"Memory: {sizes[0] / 1e6:.0f} MB at the start, {max(sizes) / 1e6:.0f} MB at most")
        print(f"Files: {sum(f.stat().st_size for f in Path(folder).iterdir()) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
