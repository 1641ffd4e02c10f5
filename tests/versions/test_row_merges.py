import tomllib

import pytest

from tests.versions.support import OURS, THEIRS, clean, merge, taking

ITEMS = "data/items.toml"
TABLE = """# What the hero can carry
format = 1

# Sold at the market
[flor]
name   = { en = "Flower", es = "Flor" }  # not final
effect = "access"

[sal]
name = "Salt"
effect = "access"
"""
TILESET = """format = 1
image = "cave.png"
size = [4, 2]
solid = [1, 5]
names = ["a", "b"]

[tiles.6]
foot = 1
"""


def merge_table(ours, theirs):
    return merge(TABLE, ours, theirs, ITEMS)


def merge_tileset(ours, theirs):
    return merge(TILESET, ours, theirs, "cave.tileset.toml")


def test_a_table_keeps_its_layout_and_both_sides_comments():
    ours = TABLE.replace('"Flower"', '"Marigold"') + '\n# New in May\n[pan]\nname = "Bread"\n'
    theirs = TABLE.replace('"Flor"', '"Cempasúchil"').replace("# Sold at the market\n", "")
    theirs = theirs.replace('name = "Salt"', '# Ask Ana\nname = "Salt"  # or Sal')
    result = clean(merge_table(ours, theirs + '\n# New in June\n[vela]\nname = "Candle"\n'))
    assert result.startswith("# What the hero can carry\nformat = 1\n\n[flor]\n")
    assert 'name   = { en = "Marigold", es = "Cempasúchil" }  # not final\n' in result
    assert '[sal]\n# Ask Ana\nname = "Salt"  # or Sal\n' in result
    assert result.endswith('\n# New in May\n[pan]\nname = "Bread"\n\n# New in June\n[vela]\nname = "Candle"\n')


def test_a_comment_that_stands_twice_stays_by_both_keys():
    theirs = TABLE.replace('effect = "access"', 'effect = "access"  # check')
    assert clean(merge_table(TABLE.replace("Salt", "Sal"), theirs)) == theirs.replace("Salt", "Sal")


def test_rows_keep_the_order_that_theirs_gave_them():
    head, rest = TABLE.split("\n# Sold")
    flor, sal = rest.split("\n[sal]")
    theirs = f"{head}\n[sal]{sal}\n# Sold{flor}"
    assert clean(merge_table(TABLE.replace("Salt", "Sal"), theirs)) == theirs.replace("Salt", "Sal")


@pytest.mark.parametrize(
    ("ours", "theirs", "subject"),
    [
        (TABLE.replace("Salt", "Sal"), TABLE.replace("Salt", "Salz"), "sal, Name"),
        (TABLE.partition("\n[sal]")[0], TABLE.replace("Salt", "Salz"), "sal"),
        (TABLE + '\n[pan]\nname = "Bread"\n', TABLE + '\n[pan]\neffect = "access"\n', "pan"),
    ],
)
def test_contradictions_in_a_table_conflict(ours, theirs, subject):
    merged = merge_table(ours, theirs)
    assert [conflict.subject for conflict in merged.conflicts] == [subject]
    assert (taking(merged, OURS), taking(merged, THEIRS)) == (ours, theirs)


def test_a_table_that_both_sides_begin_has_all_their_rows_and_overrides():
    ours = 'format = 1\n\n[llave_oro]\nname = "Key"\n\n[a]\nname = "A"\n'
    theirs = 'format = 1\n\n[llave_oro]\ndescription = "Gold"\n\n[b]\nname = "B"\n'
    assert tomllib.loads(clean(merge("", ours, theirs, ITEMS))) == {
        "format": 1,
        "llave_oro": {"name": "Key", "description": "Gold"},
        "a": {"name": "A"},
        "b": {"name": "B"},
    }


def test_a_row_that_one_side_deletes_and_the_other_comes_to_name_conflicts():
    base = 'format = 1\n\n[spark]\nname = "Spark"\n\n[wall]\nname = "Wall"\n'
    ours = base.replace('[spark]\nname = "Spark"\n\n', "")
    merged = merge(base, ours, base + 'gives_blocker = "spark"\n', "data/blockers.toml")
    assert [conflict.subject for conflict in merged.conflicts] == ["spark, wall"]


def test_a_tileset_merges_by_tile():
    ours = TILESET.replace("[1, 5]", "[1, 2, 5]").replace('"a"', '"A"') + "\n[tiles.7]\nfoot = 2\n"
    theirs = TILESET.replace("[1, 5]", "[1, 8]").replace('"b"]', '"b", "c"]') + "\n[tiles.7]\nrarity = 3\n"
    result = tomllib.loads(clean(merge_tileset(ours, theirs)))
    assert (sorted(result["solid"]), result["names"]) == ([1, 2, 8], ["A", "b", "c"])
    assert result["tiles"] == {"6": {"foot": 1}, "7": {"foot": 2, "rarity": 3}}


def test_marks_follow_their_tiles_when_the_other_side_widens_the_sheet():
    wide = TILESET.replace("[4, 2]", "[6, 2]").replace("[1, 5]", "[1, 7]").replace("tiles.6", "tiles.8")
    marked = TILESET.replace("[1, 5]", "[1, 5, 8]") + "rarity = 2\n"
    for sides in ((wide, marked), (marked, wide)):
        result = tomllib.loads(clean(merge_tileset(*sides)))
        assert (result["size"], result["solid"]) == ([6, 2], [1, 7, 10])
        assert result["tiles"] == {"8": {"foot": 1, "rarity": 2}}
