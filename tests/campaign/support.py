"""A campaign of boards that one swap wins or loses."""

from tests.support import ONE_SWAP, board_text, node_text

MAP = "map.scene.toml"
WINNING_SWAP = ((2, 3), (2, 4))


def campaign_text(*stops, **properties):
    """Each stop is a level's name and its own properties."""
    top = "".join(f"{key} = {value}\n" for key, value in properties.items())
    nodes = (
        node_text(f"stop{n}", "LevelStop", **{"level": f"{name}.scene.toml", "position": [60 + 200 * n, 380]} | more)
        for n, (name, more) in enumerate(stops, 1)
    )
    return f'format = 1\ntype = "Campaign"\nid = "campaign-test0001"\n{top}' + "".join(nodes).replace("True", "true")


def write_game(folder, *stops, **properties):
    def board(count, **stars):
        return board_text(ONE_SWAP, node_text("goal", "CollectGoal", count=count), moves=1, refill=False, **stars)

    folder.mkdir(exist_ok=True)
    for name, text in {
        "project.toml": f'format = 1\nid = "project-pack0001"\nname = "Pack"\nmain_scene = "{MAP}"\n',
        MAP: campaign_text(*stops, **properties),
        "three.scene.toml": board(3),
        "one.scene.toml": board(3, one_star=10, two_stars=900, three_stars=990),
        "hard.scene.toml": board(5),
    }.items():
        (folder / name).write_text(text)
    return folder
