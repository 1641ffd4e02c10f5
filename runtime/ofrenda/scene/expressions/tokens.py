"""Splitting the text of an expression into tokens. It never fails, so it also serves a text that is being typed."""

import re
from typing import Literal, NamedTuple

KEYWORDS = ("and", "or", "not", "true", "false")
NAME_PATTERN = r"[^\W\d]\w*"

TokenKind = Literal["number", "name", "function", "argument", "symbol", "end"]

_TOKEN = re.compile(
    r"(?P<number>[0-9]+(\.[0-9]+)?)"
    rf"|(?P<name>{NAME_PATTERN})(?P<call>(?=\s*\())?"
    r"|[<>=!]=|=[<>]|<>|&&|\|\||\S"
)
_ARGUMENT = re.compile(r"\s*([\w-]+(:[\w./-]+)?)")


class Token(NamedTuple):
    """A piece of an expression's text. Keywords are symbols, in lower case."""

    kind: TokenKind
    text: str
    start: int
    function: str = ""
    """Of an argument."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokenize(text: str) -> list[Token]:
    """The last token is always an `end`."""
    tokens: list[Token] = []
    position = 0
    while found := _TOKEN.search(text, position):
        tokens.append(_token(found))
        position = found.end()
        # A function's argument is an id, which may hold a hyphen or begin with a digit; a colon adds a second.
        opens_call = found[0] == "(" and len(tokens) > 1 and tokens[-2].kind == "function"
        if opens_call and (argument := _ARGUMENT.match(text, position)):
            tokens.append(Token("argument", argument[1], argument.start(1), tokens[-2].text))
            position = argument.end()
    return [*tokens, Token("end", "", len(text))]


def _token(found: re.Match[str]) -> Token:
    if found["number"]:
        return Token("number", found[0], found.start())
    if found["name"] and found[0].lower() not in KEYWORDS:
        return Token("name" if found["call"] is None else "function", found[0], found.start())
    return Token("symbol", found[0].lower(), found.start())


def is_name(word: str) -> bool:
    """Whether an expression would read `word` as one name."""
    return bool(re.fullmatch(NAME_PATTERN, word)) and word.lower() not in KEYWORDS
