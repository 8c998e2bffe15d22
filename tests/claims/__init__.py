"""Judges of reasons, one a game. They take the claims from the solver, and none of its logic."""

import re

from solver.core.phrases import MOST_READ_AT_ONCE, capitalised


def named_cells(text):
    """Every (row, column) that a text names, alone or within a span."""

    def column_of(letters):
        return sum((ord(x) - 64) * 26**power for power, x in enumerate(letters[::-1])) - 1

    spans = re.findall(r"\b([A-Z]{1,2})(\d+)(?:–([A-Z]{1,2})(\d+))?\b(?! pattern)", text)
    return {
        (row, column)
        for letters, number, last_letters, last_number in spans
        for row in range(int(number) - 1, int(last_number or number))
        for column in range(column_of(letters), column_of(last_letters or letters) + 1)
    }


def claims_of(hint):
    return [claim for paragraph in hint.reason for claim in paragraph.claims]


def check_form(hint):
    """Its words are its claims and nothing more, and a long reason has a link a paragraph."""
    for paragraph in hint.reason:
        sentences = (capitalised(claim.words(paragraph.names)) for claim in paragraph.claims)
        assert paragraph == " ".join(sentences)
    assert len(hint.links) in (0, len(hint.reason))
    assert not hint.links or len(hint.reason) > MOST_READ_AT_ONCE
