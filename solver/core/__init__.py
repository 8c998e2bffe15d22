"""The words that all games share: grids, records, moves, profiles and limits."""
