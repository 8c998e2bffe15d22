"""Every puzzle of a grid, as a game's surveyor finds them."""

from dataclasses import replace

from solver.census.survey import Survey


def whole_survey(surveyor, size):
    """With every turned and mirrored copy, in no set order."""
    surveyor.check(size)
    parts = []
    for shard in range(surveyor.shard_count(size)):
        found = surveyor.survey_shard(size, shard)
        for keys, places in surveyor.unfolded(size, found.keys):
            copied = {name: column[places] for name, column in found.columns.items()}
            parts.append(replace(Survey(**copied), keys=keys))
    return Survey.joined(parts or [found])
