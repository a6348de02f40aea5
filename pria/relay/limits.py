"""Every limit of the mailbox API. docs/protocol.md lists them."""

from pria.clock import DAY

TO_LAPTOP_BYTES = 64 * 1024
TO_PHONE_BYTES = 256 * 1024
# Straight to the laptop only.
QUESTION_BYTES = 16 * 1024

MAX_MAILBOXES = 1000
ENVELOPE_LIFETIME = 14 * DAY
MAILBOX_LIFETIME = 90 * DAY

# Requests by one side to one slot.
BURST = 120
PER_SECOND = 2

MAX_CONNECTIONS = 128
# Of those that have sent no request, and again of those in mid-transfer. The stalest give way.
MAX_WAITING = 32
REQUEST_SECONDS = 10
UPLOAD_SECONDS = 60
