"""What a no-guess puzzle is indexed by."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self


class Grade(IntEnum):
    EASY = 0
    MEDIUM = 1
    HARD = 2
    EVIL = 3

    @property
    def slug(self) -> str:
        return self.name.lower()


GRADES = {grade.slug: grade for grade in Grade}

BY_GRADE = (15, 35, 55, 75)
"""What stands in for the difficulty of each grade, in a game that measures none."""


@dataclass(frozen=True)
class Tag:
    """A technique, a trait or a pattern. A game lists its techniques simplest first."""

    slug: str
    name: str
    idea: str
    bit: int | None = None
    """Its bit in stored profiles, which never changes. By default, its place in its list."""
    family: str = ""
    """The heading under which a long list puts it."""


def bits_of(tags: Sequence[Tag]) -> list[int]:
    return [place if tag.bit is None else tag.bit for place, tag in enumerate(tags)]


def tags_in(mask: int, tags: Sequence[Tag]) -> list[Tag]:
    return [tag for bit, tag in zip(bits_of(tags), tags, strict=True) if mask >> bit & 1]


def mask_of(slugs: Iterable[str], tags: Sequence[Tag]) -> int:
    wanted = set(slugs)
    return sum(1 << bit for bit, tag in zip(bits_of(tags), tags, strict=True) if tag.slug in wanted)


def mask_after(technique: Tag, techniques: Sequence[Tag]) -> int:
    """The mask of the techniques that rank above one."""
    return sum(1 << bit for bit in bits_of(techniques)[techniques.index(technique) + 1 :])


# Where each field starts in a profile's code. Stored puzzles hold codes, so these never change.
SYMMETRY_SHIFT = 0
TRAITS_SHIFT = 4
TECHNIQUES_SHIFT = 8
MARKS_SHIFT = 28
EFFORT_SHIFT = 44
GRADE_SHIFT = 60

FIELD_BITS = {
    "grade": (GRADE_SHIFT, 2),
    "effort": (EFFORT_SHIFT, 16),
    "marks": (MARKS_SHIFT, 16),
    "techniques": (TECHNIQUES_SHIFT, 20),
    "traits": (TRAITS_SHIFT, 4),
    "symmetry": (SYMMETRY_SHIFT, 4),
}


class Profile(NamedTuple):
    grade: Grade
    effort: int
    """Ranks puzzles within a grade: the depth where it is known, or else the rounds."""
    marks: int
    """How many mines, or filled cells."""
    techniques: int
    traits: int
    symmetry: int

    @property
    def code(self) -> int:
        """The profile as one integer. A harder puzzle has a larger code."""
        return sum(int(getattr(self, name)) << shift for name, (shift, _) in FIELD_BITS.items())

    @classmethod
    def from_code(cls, code: int) -> Self:
        grade, *rest = (code >> shift & (1 << bits) - 1 for shift, bits in FIELD_BITS.values())
        return cls(Grade(grade), *rest)


def counted_by(field: str, profiles: Mapping[Profile, int]) -> dict[str, int]:
    """How many puzzles have each value of a field, in order, with the keys that JSON needs."""
    counts = Counter[int]()
    for profile, count in profiles.items():
        counts[getattr(profile, field)] += count
    return {str(value): counts[value] for value in sorted(counts)}
