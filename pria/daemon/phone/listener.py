"""The listener that phones reach. It has the app's files, the certificate and the mailboxes."""

import mimetypes
import ssl
import threading
from dataclasses import dataclass

from cryptography import x509
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from pria.assistant.context import Context
from pria.assistant.phone import setup
from pria.assistant.phone.direct import DirectMailboxes
from pria.assistant.phone.pairing import CERTIFICATE_FILE
from pria.daemon.phone.bundle import phone_files, phone_headers
from pria.daemon.quiet_server import QuietServer
from pria.errors import PriaError
from pria.relay.api import ENVELOPE_TYPE, MailboxId, Token, mailbox_routes, read_exactly, refusal
from pria.relay.limits import QUESTION_BYTES
from pria.relay.listening import listen, server_config
from pria.relay.mailboxes import Slot
from pria.sync.authority import SERVER_LIFETIME, Authority
from pria.sync.mdns import Responders, lan_interfaces

_TYPES = mimetypes.MimeTypes()  # Python's own table, whatever the Windows registry says.
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("application/x-x509-ca-cert", ".crt")


@dataclass(frozen=True)
class Plan:
    """All that a listener depends on. When it changes, the listener is replaced."""

    address: str
    port: int
    relay_url: str | None
    authority: Authority | None
    """None behind the user's own proxy, which brings its own certificate."""
    certificate_period: float

    @classmethod
    def of(cls, context: Context) -> "Plan":
        settings, proxied = context.settings.phone, setup.public_url(context) is not None
        return cls(
            "127.0.0.1" if proxied else settings.lan_address,
            settings.lan_port,
            setup.relay_url(context),
            None if proxied else setup.authority(context),
            context.now() // (SERVER_LIFETIME / 2),
        )


class Listener:
    def __init__(self, plan: Plan, mailboxes: DirectMailboxes, now: float) -> None:
        self.plan = plan
        files, options = phone_files(plan.relay_url, beside_laptop=True), {}
        self._responders: Responders | None = None
        self._is_pairing = False
        if authority := plan.authority:
            files[CERTIFICATE_FILE] = authority.root_der
            tls = authority.server_context(x509.DNSName(authority.host), now)
            tls.sni_callback = self._refuse_strangers
            options["ssl_context_factory"] = lambda config, default: tls
            self._responders = Responders(authority.host)
        app, headers = _phone_app(files, mailboxes), phone_headers(plan.relay_url)
        self._server = QuietServer(server_config(app, headers, lifespan="off", **options))
        socket = listen(plan.address, plan.port, "Set another lan_port under [phone].")
        self._thread = threading.Thread(target=self._server.run, args=[[socket]], daemon=True)
        self._thread.start()

    def follow(self, is_pairing: bool) -> None:
        """Keep up with the laptop's networks, and with whether a pairing code is showing."""
        self._is_pairing = is_pairing
        if self._responders:
            self._responders.answer_on(lan_interfaces(self.plan.address))

    def close(self) -> None:
        # Not waiting for idle TLS connections costs nothing, since a phone sends again.
        self._server.force_exit = True
        self._server.stop()
        if self._responders:
            self._responders.answer_on(set())
        self._thread.join()

    def _refuse_strangers(self, _: object, name: str | None, __: object) -> int | None:
        """The certificate holds the laptop's name, so only a client that knows it is shown it."""
        is_ours = self.plan.authority and (name or "").lower() == self.plan.authority.host
        return None if is_ours or self._is_pairing else ssl.ALERT_DESCRIPTION_UNRECOGNIZED_NAME


def _phone_app(files: dict[str, bytes], mailboxes: DirectMailboxes) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.include_router(mailbox_routes(mailboxes))

    @app.post("/v1/mailboxes/{mailbox}/questions")
    async def answer(request: Request, mailbox: MailboxId, token: Token) -> Response:
        if not await run_in_threadpool(mailboxes.admits, mailbox, token, Slot.TO_LAPTOP, True):
            raise refusal()
        question = await read_exactly(request, QUESTION_BYTES)
        reply = await run_in_threadpool(mailboxes.answer, mailbox, question)
        return Response(reply, media_type=ENVELOPE_TYPE)

    @app.exception_handler(PriaError)
    async def try_later(request: Request, error: PriaError) -> Response:
        # The advice is for the laptop's user, and may name a path. A neighbour gets none of it.
        return JSONResponse({"detail": "The laptop cannot answer just now."}, 503)

    @app.get("/{name:path}")
    async def app_file(name: str) -> Response:
        name = name or "index.html"
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=_TYPES.guess_type(name)[0])

    return app
