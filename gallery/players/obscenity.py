"""Telling an obscene name from an innocent one that happens to contain the same letters.

pyobscenity finds the candidates. Alone it would refuse Anusha, Fukuda and Dickson, so a short
match counts only as a word of its own, or in crude company. What slips through can be reported.
"""

import re
import string
from collections.abc import Iterator
from functools import cache

import pyobscenity

MORE_PATTERNS = ("hitler", "nazi", "p[a]edo", "p[a]edophil", "faggot", "cocksuck")
"""What the library's list lacks, in its notation."""
ALSO_NAMES = {
    *("abo", "dick", "dickie", "dicks", "dicky", "dyke", "fk", "fu", "fuk", "hooker", "kanal"),
    *("negro", "sanal"),
}

UNMISTAKABLE = re.compile("fuck|cunt|bitch|whore|nigga|.{6,}")
"""Matches that count wherever they stand."""
CRUDE_BEFORE = re.compile("(?:big|huge|fat|my|your|ur|the|dumb|bull|horse|suck|lick|eat|cum|neo)*")
CRUDE_AFTER = re.compile("(?:s|z|y|ty|o|ed|er|ing|head|hole|face|bag|hat|lord|lover|star|slut)*")

WORD = re.compile(r"[A-Z]?[^\W_A-Z]+|[A-Z0-9]+(?![a-z])")
SPELT_OUT = re.compile(r"(?<![^\W_])(?:[^\W_][\W_]){2,}[^\W_](?![^\W_])")
PUNCTUATION = re.compile(r"[\W_]+")


def is_obscene(name: str) -> bool:
    name = SPELT_OUT.sub(lambda run: PUNCTUATION.sub("", run[0]), name)
    words, runs = WORD.findall(name), PUNCTUATION.split(name)
    # The library reads a run of letters as two, so to it the Klan is anyone's initials.
    if "kkk" in (word.strip(string.digits).lower() for word in words):
        return True
    if any(UNMISTAKABLE.fullmatch(found) for word in words for _, found, _ in _matches(word)):
        return True
    return any(
        CRUDE_BEFORE.fullmatch(before) and CRUDE_AFTER.fullmatch(after)
        for word in {*words, *runs}
        for before, _, after in _matches(word)
    )


def _matches(word: str) -> Iterator[tuple[str, str, str]]:
    """Each match in a word, between the text before and after it."""
    # Digits inside a word may stand for letters, but those at its ends are only a number.
    word = re.sub(r"(.)\1{2,}", r"\1\1", word.strip(string.digits).lower())
    if word not in ALSO_NAMES:
        for spelling in {word, re.sub(r"([aiu])\1", r"\1", word.replace("ph", "f"))}:
            for match in _matcher().get_all_matches(spelling):
                start, end = match.startIndex, match.endIndex
                yield spelling[:start], spelling[start:end], spelling[end:]


@cache
def _matcher() -> pyobscenity.RegexMatcher:
    more = pyobscenity.PhraseBuilder().add_whitelisted_term("whitler")
    for pattern in MORE_PATTERNS:
        more.add_pattern(pattern)
    phrases = pyobscenity.Dataset().add_all(pyobscenity.english_dataset)
    return pyobscenity.RegexMatcher(
        **phrases.add_phrase(lambda _: more).build(),
        blacklist_transformers=pyobscenity.english_recommended_blacklist_transformers,
        whitelist_transformers=pyobscenity.english_recommended_whitelist_transformers,
    )
