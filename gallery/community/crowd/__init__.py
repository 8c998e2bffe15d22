"""The shared effort: the event stream, sections' pages, the map, totals and credits."""
