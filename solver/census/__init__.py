"""Every puzzle of a small grid: surveys, shards, the order and its digests."""
