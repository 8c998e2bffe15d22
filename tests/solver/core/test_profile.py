import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.core.profile import FIELD_BITS, Grade, Profile, mask_of, tags_in
from solver.games import GAMES

profiles = st.builds(
    Profile,
    **{name: st.integers(0, (1 << bits) - 1) for name, (_, bits) in FIELD_BITS.items()},
)


@given(profiles, profiles)
def test_codes_keep_profiles_and_their_order_and_fit_a_database(one, other):
    assert Profile.from_code(one.code) == one
    assert (one.code < other.code) == (one < other)
    assert one.code < 2**63


def test_stored_codes_keep_their_meaning():
    assert Profile.from_code(0x2_0003_0004_00005_6_7) == Profile(Grade.HARD, 3, 4, 5, 6, 7)


@pytest.mark.parametrize("game", GAMES.values(), ids=str)
@pytest.mark.parametrize("field", ["techniques", "traits"])
def test_every_tag_has_a_bit_of_its_own_within_its_field(game, field):
    tags = getattr(game, field)
    for tag in tags:
        mask = mask_of([tag.slug], tags)
        assert tags_in(mask, tags) == [tag]
        assert mask.bit_length() <= FIELD_BITS[field][1]
