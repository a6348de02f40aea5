"""A Web Push with no content (RFC 8030), signed for the push service (RFC 8292)."""

from py_vapid import Vapid, VapidException

from pria.clock import HOUR
from pria.errors import SyncError
from pria.net.gateway import Gateway
from pria.net.reply import Reply
from pria.sync.addresses import is_secure, origin_of
from pria.sync.keys import private_key
from pria.urls import clean_url

LIFETIME = 4 * HOUR
# The subscription is gone, or was made for another key. Only a new one will do.
DEAD = (401, 403, 404, 410)

# Push services demand a contact. Every PrIA gives this one, so that it names nobody.
_CONTACT = "mailto:pria@example.com"


def send_push(
    gateway: Gateway, endpoint: str, signing_key: bytes, now: float, public_only: bool
) -> Reply:
    if not ((url := clean_url(endpoint)) and is_secure(url)):
        raise SyncError("The phone's push address is not an HTTPS address.")
    claims = {"aud": origin_of(url), "sub": _CONTACT, "exp": int(now) + LIFETIME}
    try:
        signature = Vapid(private_key(signing_key)).sign(claims)
    except VapidException as error:
        raise SyncError("The phone's push address cannot be signed for.") from error
    headers = {**signature, "TTL": str(LIFETIME)}
    return gateway.request(
        "POST", endpoint, purpose="push", headers=headers, body=b"", public_only=public_only
    )
