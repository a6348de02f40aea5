"""Sealed envelopes and pairing, as docs/protocol.md specifies them."""
