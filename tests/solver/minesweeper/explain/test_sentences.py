"""The wording of hints, in full, on one real position for each way of reasoning."""

from solver.core.limits import WEB_BUDGET
from solver.core.play import Hint, Move
from solver.minesweeper.explain.hints import hint_for, safe_moves
from tests.minefields import position


def told(mines, rows):
    return hint_for(position(mines, *rows.split()), WEB_BUDGET)


def test_counting_uses_a_flag_that_the_view_proves():
    assert told(2, "1F1HH").reason == (
        "The 1 at C1 already touches a mine at B1. That is all it needs, so D1 is safe.",
    )


def test_a_flag_that_is_not_proved_is_neither_trusted_nor_called_wrong():
    assert told(3, "1FHH 1HHH HHHH") == Hint(
        look="Look at the 1 at A1 and the 1 at A2.",
        technique="one-one",
        reason=(
            "Your flag at B1 is not proved, so treat it as covered.",
            "The 1 at A1 and the 1 at A2 make the 1-1+ pattern.",
            "The 1 at A1 has its mine in B1 or B2.",
            "The 1 at A2 needs one mine. It also touches B1 and B2, which give it exactly one."
            " That is all it needs, so A3 and B3 are safe.",
        ),
        clues=("A1", "A2"),
        cells=((0, 1), (1, 1), (2, 0), (2, 1)),
        moves=(Move("reveal", 2, 0), Move("reveal", 2, 1)),
        patterns=("one-one-plus",),
    )


def test_a_hidden_pair_is_pointed_out_and_gives_both_its_findings():
    assert told(6, "00000 11011 F312F HHHHH HHHHH").reason == (
        "Less the mines that they already touch, the 1 at C3 and the 3 at B3 read 1 and 2."
        " They make the 1-2R pattern.",
        "The 1 at C3 has its mine in B4, C4 or D4."
        " So B4 and C4 hold at most one mine between them.",
        "The 3 at B3 already touches a mine at A3, and needs two more."
        " It also touches B4 and C4, which give it at most one."
        " That is still one short, with only one other cell to use, so A4 is a mine.",
        "The 3 at B3 can only be met with exactly one mine in B4 or C4."
        " That is all that the 1 at C3 can take, so D4 is safe. Now flag A4, and open D4.",
    )


def test_a_longer_pattern_is_named_by_all_its_numbers():
    assert told(2, "000 121 HHH").reason[0] == (
        "The 1 at A2, the 2 at B2 and the 1 at C2 make the 1-2-1 pattern."
    )


def test_of_several_chains_the_named_one_is_told_with_a_paragraph_for_each_link():
    hint = told(9, "HFHH3H H222HH H102HH H322HH HHHH2H HHHHHH")
    assert hint.patterns == ("two-two-two-corner",)
    assert hint.reason == (
        "The 2 at D3, the 2 at C4 and the 2 at D4 make the 2-2-2 corner."
        " The 2 at C4 has its two mines among B5, C5 and D5."
        " Even if B5 is a mine, at least one must be in C5 or D5.",
        "The 2 at D4 needs two mines. It also touches C5 and D5, which give it at least one."
        " That leaves at most one in E3 or E4.",
        "The 2 at D3 needs two mines. It also touches E3 and E4, which give it at most one."
        " That is still one short, with only one other cell to use, so E2 is a mine.",
        "The 2 at D4 can only be met with exactly one mine in C5 or D5."
        " That leaves the 2 at C4 short, so B5 is a mine. Now flag E2 and B5.",
    )


def test_a_count_adds_up_separate_groups():
    hint = told(9, "HHHHHH 2FF3FF 122222 000000 112121 1F2F2F")
    assert hint.clues == ("counter", "A2", "D2")
    assert hint.reason[-1] == (
        "The board has nine mines and seven are known, which leaves two."
        " The groups (A1, B1) and (C1, D1, E1) share no cell, and hold exactly two between them."
        " That accounts for them all, so F1 is safe."
    )


def test_a_supposition_is_followed_to_its_conflict():
    assert told(6, "02FHH 02FHH 124HH HH3HH HHHHH").reason == (
        "This is a matter of combinations. Suppose that A4 is a mine.",
        "The 1 at A3 already touches a mine at A4. That is all it needs, so B4 would be safe.",
        "With B4 safe, the 4 at C3 already touches a mine at C2, and needs three more."
        " It has only three cells left to use, so D2, D3 and D4 would be mines.",
        "The board has six mines and six would be placed. That accounts for them all,"
        " so the other 10 covered cells would be safe.",
        "With B4, B5, C5 and D5 safe, the 3 at C4 already touches mines at D3 and D4,"
        " and needs one more. It has no cells left to use, so that is impossible.",
        "So the supposition was wrong, and A4 is safe.",
    )


def test_a_wrong_flag_is_shown_through_the_mines_that_prove_it():
    hint = told(2, "000 121 HFH")
    assert (hint.look, hint.technique) == ("Check your flag at B3.", None)
    assert hint.reason[-2:] == (
        "The 1 at C2 already touches a mine at C3. That is all it needs, so B3 is safe.",
        "Your flag at B3 is wrong: take it off, and open the cell.",
    )


def test_a_count_lists_the_mines_that_have_no_flag():
    assert told(6, "FH211 HH31H 3H222 1111H 00011").reason[:2] == (
        "First, the numbers alone prove that B1, A2, B2, E2, B3 and E4 are mines.",
        "This is mine counting. The board has six mines and six are known."
        " That accounts for them all, so A1 is safe.",
    )


def test_a_supposition_inside_another_is_opened_and_closed_as_such():
    rows = ["2HH0H0", "HH2HH1", "H3HHH2", "H32HHH", "H3H2HH", "HHH1HH"]
    hints = safe_moves(position(12, *rows), WEB_BUDGET)
    (reason,) = (hint.reason for hint in hints if Move("reveal", 1, 1) in hint.moves)
    assert [paragraph for paragraph in reason if "uppos" in paragraph] == [
        "Suppose that B2 is a mine.",
        "Suppose also that C5 is a mine.",
        "That rules out the last supposition, so C5 would be safe.",
        "So the supposition was wrong, and B2 is safe.",
    ]
