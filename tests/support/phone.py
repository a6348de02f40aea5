"""The phone's half of the protocol, step by step, for tests that tamper between the steps."""

import base64
import ssl
import time
import tomllib
from itertools import count

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from pria.assistant.phone import setup
from pria.relay.mailboxes import Slot
from pria.settings import save_setting
from pria.sync import keys
from pria.sync.envelope import QUESTION, seal, unseal
from tests.support.relay import free_port


def listen_on_loopback(home):
    """Returns the port. On loopback the listener announces nothing by mDNS."""
    save_setting(home.settings_file, "phone", "lan_address", "127.0.0.1")
    save_setting(home.settings_file, "phone", "lan_port", free_port())
    return tomllib.loads(home.settings_file.read_text())["phone"]["lan_port"]


class Route:
    """An HTTP client for the mailbox API at the laptop or at a relay."""

    def __init__(self, name, url, verify=False, host=None):
        self.name, self.url, self._verify = name, url, verify
        self._extensions = {"sni_hostname": host} if host else {}

    @classmethod
    def to_laptop(cls, context):
        authority = setup.authority(context)
        trust = ssl.create_default_context(cadata=authority.root_pem)
        trust.verify_flags |= ssl.VERIFY_X509_STRICT
        url = f"https://127.0.0.1:{context.settings.phone.lan_port}/"
        return cls("laptop", url, trust, authority.host)

    def request(self, method, path, **options):
        with httpx.Client(verify=self._verify, trust_env=False, timeout=60) as client:
            return client.request(method, self.url + path, extensions=self._extensions, **options)

    def slot(self, method, channel, slot, **options):
        headers = {"Authorization": f"Bearer {channel.token(self.name)}"}
        path = f"v1/mailboxes/{channel.mailbox}/{slot}"
        return self.request(method, path, headers=headers, **options)


class Phone:
    def __init__(self, pairing_url, name="Test phone"):
        code = base64.urlsafe_b64decode(pairing_url.partition("#pair=")[2] + "==")
        secret, laptop_public, private = code[:16], code[16:81], keys.new_private_key()
        peer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), laptop_public)
        shared = keys.private_key(private).exchange(ec.ECDH(), peer)
        transcript = b"pria/1 root" + laptop_public + keys.public_key(private)
        self.channel = keys.Channel(HKDF(SHA256(), 32, secret, transcript).derive(shared))
        self.invitation = keys.Channel(secret)
        hello = {"public_key": keys.public_key(private).hex(), "name": name}
        self.hello = seal(self.invitation, Slot.TO_LAPTOP, 1, hello)
        self.events, self.seen, self.morning, self.held = [], 0, None, {}
        self._counters, self._last_event = count(1), 0

    def answer_code(self, route):
        return route.slot("PUT", self.invitation, Slot.TO_LAPTOP, content=self.hello).status_code

    def do(self, action, at=None):
        at = int(at or time.time() * 1000)
        self._last_event = max(self._last_event + 1, at)
        self.events.append({"number": self._last_event, "at": at, "action": action})

    def report(self, **fields):
        letter = {"seen": self.seen, "events": self.events, "morning": self.morning}
        letter |= {"holds": list(self.held), **fields}
        return seal(self.channel, Slot.TO_LAPTOP, next(self._counters), letter)

    def send(self, route, envelope=None):
        content = envelope or self.report()
        return route.slot("PUT", self.channel, Slot.TO_LAPTOP, content=content).status_code

    def fetch(self, route):
        """The letter that is waiting. It stays in the mailbox."""
        envelope = route.slot("GET", self.channel, Slot.TO_PHONE).raise_for_status().content
        self.seen, letter = unseal(self.channel, Slot.TO_PHONE, envelope)
        self.events = [e for e in self.events if e["number"] > letter.get("acknowledged", 0)]
        held, wanted = self.held | letter.get("enclosed", {}), letter.get("enclosures", {}).values()
        self.held = {stamp: held[stamp] for stamp in wanted if stamp in held}
        return letter

    def question(self, **fields):
        counter = next(self._counters)
        return seal(self.channel, Slot.TO_LAPTOP, counter, fields, QUESTION, full_size=False)

    def ask(self, route, question):
        return route.slot("POST", self.channel, "questions", content=question)

    def opened(self, answer):
        return unseal(self.channel, Slot.TO_PHONE, answer, QUESTION)[1]


def mute(phrase):
    return {"type": "mute", "kind": "phrase", "value": phrase}


def save(story_id, title, url):
    return {"type": "save", "id": str(story_id), "card": {"title": title, "url": url}}


def audit_mutes(store):
    """Record every attempt to add a mute, which shows an event that is applied twice."""
    store.run("CREATE TABLE audit (value TEXT)")
    store.run(
        "CREATE TRIGGER audit BEFORE INSERT ON mutes"
        " BEGIN INSERT INTO audit VALUES (new.value); SELECT RAISE(IGNORE); END"
    )


def audited(store):
    return store.column("SELECT value FROM audit ORDER BY rowid")
