"""The mailbox server, which carries envelopes that it cannot open."""
