"""Read PrIA's own export back. It adds to the store, and takes nothing away."""
