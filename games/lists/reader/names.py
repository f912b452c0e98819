"""A unit's name: the words of its line that say nothing else."""

from itertools import groupby

from games.lists.limits import MAX_NAME, tidy_name
from games.lists.reader.phrases import Phrase
from games.lists.reader.tokens import Kind, Token
from games.lists.reader.vocabulary import FILLERS, Certainty
from rules.reasons import Refusal


def name_of(line: str, phrase: Phrase, anchor: Token) -> str:
    parts = [str(token.value) for token in phrase.of(Kind.NAME)]
    for wordy, run in groupby(phrase.tokens, key=_could_be_in_a_name):
        words = _trimmed(list(run)) if wordy else []
        if words and not _is_only_the_class(words, anchor):
            parts.append(_as_written(line, words))
    name = tidy_name(" ".join(parts))
    if len(name) > MAX_NAME:
        raise Refusal(f"The unit’s name is longer than {MAX_NAME} letters. Shorten it.")
    return name


def _could_be_in_a_name(token: Token) -> bool:
    if token.bracket == "[" and token.kind is not Kind.WORD:
        return False
    if token.troops:
        return not token.is_code and len(token.text) > 2
    return token.kind in (Kind.WORD, Kind.TRAIT)


def _trimmed(words: list[Token]) -> list[Token]:
    telling = [
        index
        for index, word in enumerate(words)
        if word.text == "X" or (word.text.lower() not in FILLERS and word.text != ",")
    ]
    return words[telling[0] : telling[-1] + 1] if telling else []


def _is_only_the_class(words: list[Token], anchor: Token) -> bool:
    troops = anchor.troops
    spelt_out = troops is not None and troops.certainty is Certainty.WORD
    says_more = troops is not None and (troops.grade or troops.trait or troops.field_type)
    if words == [anchor]:
        return spelt_out and not says_more
    return all(word.kind is Kind.TRAIT for word in words)


def _as_written(line: str, words: list[Token]) -> str:
    text = line[words[0].start : words[-1].end]
    return (
        text + ")" * (text.count("(") - text.count(")")) if "(" in text else text.replace(")", "")
    )
