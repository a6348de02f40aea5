"""The mailbox server. It holds sealed envelopes, and has no key to any of them."""
