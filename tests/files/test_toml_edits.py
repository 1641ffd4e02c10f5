import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ofrenda.scene.toml_writer import dump
from ofrenda_editor.toml_edits import edit_toml

TYPED = """# Our monsters
format = 1
inline = { health = 1 }  # short
dotted.health = 2  # shorter

# The weakest
[calaca]  # first
speed=3   # slow
mask = '''
#.
##'''
[bat]
colors = [
    "red",  # blood
    "blue",
]

# In both languages
[bat.name]
en = "Bat"  # not the stick
es = "Murciélago"

# The boss
[boss]
health = 99
"""


def written(rows):
    return dump({}, [((id,), row) for id, row in rows.items()])


def edited(change, text=TYPED, encoding="utf-8"):
    rows = tomllib.loads(text)
    del rows["format"]
    before = written(rows)
    change(rows)
    return edit_toml(text.encode(encoding), before, written(rows), "monsters.toml"), rows


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda rows: rows["calaca"].update(speed=4), "speed=3", "speed=4"),
        (lambda rows: rows["inline"].update(health=7), "health = 1 ", "health = 7 "),
        (lambda rows: rows["bat"]["name"].update(en="Moth"), '"Bat"', '"Moth"'),
        (lambda rows: rows["bat"].update(health=5), '",\n]\n', '",\n]\nhealth = 5\n'),
        (lambda rows: rows.update(new={"health": 5}), "= 99\n", "= 99\n\n[new]\nhealth = 5\n"),
        (lambda rows: rows.update(chief=rows.pop("boss")), "[boss]", "[chief]"),
        (lambda rows: rows.pop("boss"), "[boss]\nhealth = 99\n", ""),
    ],
)
@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_an_edit_changes_only_its_own_lines(change, old, new, line_end, encoding):
    data, _ = edited(change, TYPED.replace("\n", line_end), encoding)
    assert data == TYPED.replace(old, new).replace("\n", line_end).encode(encoding)


VALUES = st.sampled_from([None, 5, 1.5, True, "x", ["a"], [{"a": 1}], {"en": "A"}, {"en": "A", "fr": "B"}, {}])
EDITS = st.tuples(
    st.sampled_from(["inline", "dotted", "calaca", "bat", "boss", "new row"]),
    st.sampled_from([None, "health", "speed", "mask", "colors", "name"]),
    VALUES,
)


@settings(max_examples=200)
@given(st.lists(EDITS, min_size=1, max_size=4))
def test_any_edits_give_the_right_data_and_keep_every_comment(edits):
    def change(rows):
        for id, key, value in edits:
            if key is None:
                rows.pop(id, None)
            elif value is None:
                rows.get(id, {}).pop(key, None)
            else:
                rows.setdefault(id, {})[key] = value

    data, rows = edited(change)
    found = tomllib.loads(data.decode())
    assert {id: row for id, row in found.items() if row} == {"format": 1} | {id: row for id, row in rows.items() if row}
    assert sorted(re.findall("# .*", data.decode())) == sorted(re.findall("# .*", TYPED))
