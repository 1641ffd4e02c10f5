"""Marking what cannot be reached in imported worlds, so that the proof does not hold it against them."""

from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from ofrenda.diagnostics import excerpt
from ofrenda.i18n import trn
from ofrenda.kinds.world.nodes.base import RequiredObject
from ofrenda.kinds.world.root import World
from ofrenda.scene.project import scene_at
from ofrenda_editor.exchange.importing.draft import Draft
from ofrenda_editor.kinds.world.proof.progression import Progression
from ofrenda_editor.kinds.world.proof.prover import missed
from ofrenda_editor.kinds.world.proof.survey import Survey


def mark_unreachable(worlds: Mapping[World, Path], draft: Draft) -> None:
    """In the other tool's game, doors and scripts may lead where walking here cannot.

    `worlds` are in the draft already, each with the file that it comes from. Those that join are proved together,
    from the first of them that has a start.
    """
    project = draft.as_project()
    survey_of = cache(partial(Survey, project=project))
    waiting = {world.scene.path: source for world, source in worlds.items() if world.find_all(RequiredObject)}
    for first in sorted(worlds, key=lambda world: not world.player_start):
        if not (first.scene.path in waiting or (waiting and first.on_map and first.player_start)):
            continue
        game = Progression(project, first.scene.path, partial(scene_at, project=project), survey_of)
        for path in [path for path in waiting if path in game.surveys]:
            source = waiting.pop(path)
            if nodes := missed(game, game.surveys[path]):
                _mark(nodes, draft, source)


def _mark(nodes: list[RequiredObject], draft: Draft, source: Path) -> None:
    for node in nodes:
        node.unreachable = True
    draft.update_scene(nodes[0].root)
    message = trn(
        "{n} thing cannot be reached or opened from the start. It is marked as unreachable: {names}.",
        "{n} things cannot be reached or opened from the start. They are marked as unreachable: {names}.",
        len(nodes),
        names=excerpt(", ".join(node.name for node in nodes), 120),
    )
    draft.note(source, message)
