import random

import pytest

from ofrenda.scene.expressions.parser import MAX_LENGTH, MAX_NESTING, ExpressionError, holds, parse
from ofrenda.scene.expressions.tree import LARGEST
from ofrenda.scene.expressions.vocabulary import GAME
from tests.support import project_of

PROJECT = project_of("", variables="[keys]\n[levers]\nname = 'Levers pulled'")


class Scope:
    def value_of(self, name):
        return {"keys": 2, "levers": 3}[name]

    def call(self, function, argument):
        return {"has": 1, "count": 4}[function] if argument == "atole" else 0


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + keys * levers", 7),
        ("(1 + keys) * -levers", -9),
        ("10 - keys - levers", 5),
        ("levers >= 2 and not has(llave_oro)", 1),
        ("not keys == 3", 1),
        ("true or false and false", 1),
        ("keys AND levers", 1),
        ("count( atole ) - has(atole)", 3),
        ("has(1-up)", 0),
        ("keys * 0.5", 1),
        (" * ".join(["999999999"] * 40), LARGEST),
    ],
)
def test_an_expression_has_its_value(text, value):
    assert parse(text).evaluate(Scope()) == value


def test_random_arithmetic_and_logic_agree_with_python():
    rng = random.Random(1)

    def number(depth):
        if not depth:
            return rng.choice(["keys", "levers", "-keys", "0", "7"])
        return rng.choice(["{} + {}", "{} - {}", "{} * {}", "({} - {})"]).format(number(depth - 1), number(0))

    def condition(depth):
        if not depth:
            return f"{number(2)} {rng.choice(['<', '<=', '==', '!=', '>', '>='])} {number(1)}"
        form = rng.choice(["{} and {}", "{} or {}", "not {} or {}", "not ({} and {})"])
        return form.format(condition(depth - 1), condition(depth - 1))

    for text in (condition(2) for _ in range(300)):
        assert holds(text, Scope()) == eval(text, {"keys": 2, "levers": 3}), text


@pytest.mark.parametrize(
    ("text", "blamed", "message"),
    [
        ("keys = 1", "=", "Write `==` in place of `=`."),
        ("keys && levers", "&&", "Write `and`"),
        ("keys >", "", "It ends too soon"),
        ("(keys", "", "`)` is missing"),
        ("1 < keys > 3", ">", "Join two comparisons"),
        ("keys levers", "levers", "Expected an operator"),
        ("has('atole')", "'", "an id with no quotes"),
        ("keys > 0 and leverz", "leverz", "Did you mean `levers`?"),
        ("coins", "coins", "Add it to data/variables.toml."),
        ("has(llave_or)", "llave_or", "Did you mean `llave_oro`?"),
        ("has", "has", "needs an id in brackets"),
        ("open(atole)", "open", "Use one of: has, count."),
        ("9" * 20, "9" * 20, "too large"),
        ("(" * (MAX_NESTING + 1) + "1", "1", "nested deeper"),
        ("1" + " " * MAX_LENGTH, " ", "longer than"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, blamed, message):
    error = GAME.check(text, PROJECT)
    assert (text[error.start : error.end], message in error.message) == (blamed, True), error.message


def test_any_text_is_parsed_or_refused_in_words():
    rng, pieces = random.Random(2), [*"()+-*<>=!. \n\0'²٣é", "and", "not", "has(", "keys", "1", "1e9"]
    outcomes = set()
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 6)))
        GAME.completions(text, PROJECT)
        error = GAME.check(text, PROJECT)
        outcomes.add(type(error or holds(text, Scope())))
    assert outcomes == {ExpressionError, bool}


@pytest.mark.parametrize(
    ("typed", "start", "words"),
    [
        ("", 0, ["keys", "levers", "has(", "count(", "not"]),
        ("keys-le", 5, ["levers"]),
        ("keys > 0 a", 9, ["and"]),
        ("not has( llave_o", 9, ["llave_oro"]),
        ("keys > 1", 7, []),
    ],
)
def test_the_words_that_fit_are_offered(typed, start, words):
    found = GAME.completions(typed, PROJECT)
    assert (found[0], list(found[1])) == (start, words)
