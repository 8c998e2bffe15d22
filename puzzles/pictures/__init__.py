"""Series of titled pictures, which mix sizes: their themes, their filters and the default stock."""
