"""The catalogue: series, their index, file formats, curation and commands."""
