"""Bots that play the sample game from its start to its end, so that its replays can be recorded."""

from collections import deque

from ofrenda.game.run import Leave, Retry
from ofrenda.kinds.world.model.obstacles import length
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.dialogue import Character, Reply
from ofrenda.kinds.world.nodes.objects import Chest, Gate
from ofrenda.kinds.world.nodes.places import Altar, Exit
from ofrenda.kinds.world.nodes.spawns import EnemySpawn
from ofrenda.kinds.world.rules.entities import DIRECTIONS
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda_editor.analysis.playtest.job import simulator_for
from ofrenda_editor.analysis.playtest.simulator import PlaytestOptions, SeededRun

_MAX_TICKS = 60 * 60 * TICKS_PER_SECOND
_ATTEMPTS = 20
_READING_TICKS = 2 * TICKS_PER_SECOND
_ARRIVAL_DISTANCE = 2
"""In pixels: less than one step."""


class InputRecorder:
    """Plays a run tick by tick, and keeps the inputs."""

    def __init__(self, run):
        self.run = run
        self.ticks = 0
        self.inputs = []

    def tick(self, *actions):
        assert self.ticks < _MAX_TICKS, f"Stuck in {self.run.scene}: {self.run.state()}"
        self.inputs += [(self.ticks, action) for action in actions]
        self.ticks += 1
        self.run.tick(actions)

    def wait(self, ticks):
        for _ in range(ticks):
            self.tick()

    def perform(self, inputs):
        """Play inputs whose ticks count from now, and wait until the level is at rest."""
        due = {}
        for tick, action in inputs:
            due.setdefault(self.ticks + tick, []).append(action)
        while self.ticks <= max(due) or self.run.is_busy:
            self.tick(*due.get(self.ticks, ()))

    def win(self):
        """Let the expert bot play the board or field that has just begun, again if it loses."""
        run = self.run
        kind = simulator_for(type(run.node))
        limit, horizon = kind.move_limits(run.node)
        simulator = kind(run.node, run.project, PlaytestOptions("expert", limit, horizon))
        for _ in range(_ATTEMPTS):
            self.perform(simulator.inputs(SeededRun(0, run.frames[-1].seed)))
            if run.level.outcome == "won":
                return
            self.tick(Retry())
        raise AssertionError(f"The bot cannot win {run.scene}.")


class WorldWalker(InputRecorder):
    """A bot for worlds: it goes to the nearest enemy or unused object, and takes the last exit when none is left."""

    def __init__(self, run):
        super().__init__(run)
        self._held = set()
        self._chosen_replies = set()
        self._met_characters = set()

    def finish(self):
        while self.run.outcome == "playing":
            level = self.run.level
            if self.run.is_visiting:
                self.win()
                self.wait(_READING_TICKS)
                self.tick(Leave())
            elif level.talk.line:
                self._advance_dialogue(level.talk)
            elif not self._fight(level) and not self._visit_nearest(self._targets(level)):
                self._hold()
                self.wait(_READING_TICKS)  # another wave may be on its way
                if not self._visit_nearest(self._targets(level)):
                    self._visit_nearest([n for n in self.run.node.find_all(Exit) if n.is_present(level.progress)][-1:])

    def _hold(self, *buttons):
        level, held = self.run.level, set(buttons)
        self.tick(*map(Release, sorted(self._held - held)), *map(Press, sorted(held - self._held)))
        self._held = held if self.run.level is level else set()

    def _tap(self, button):
        self._hold()
        self.tick(Press(button), Release(button))

    def _advance_dialogue(self, talk):
        self._hold()
        self.wait(_READING_TICKS)
        self._met_characters.add(talk.line.speaker.id)
        replies = talk.replies(self.run.level)
        if allowed := [reply for reply in replies if reply.can_be_said(self.run.level)]:
            reply = next((reply for reply in allowed if reply.id not in self._chosen_replies), allowed[-1])
            self._chosen_replies.add(reply.id)
            while replies[talk.cursor] is not reply:
                self._tap("down")
        self._tap("interact")

    def _fight(self, level):
        """Fight for one tick. False if no enemy is in range."""
        player, tile = level.player, level.obstacles.tile
        if player.hero.health < player.hero.stats.health * 0.7 and player.hero.energy >= player.spell.cost:
            if player.spell.effect != "heal":
                self._tap("next_spell")
            self._hold("magic")
            return True
        for enemy in level.enemies:
            is_near = length(enemy.x - player.x, enemy.y - player.y) < 1.4 * tile
            if is_near and level.obstacles.is_clear(player.position, enemy.position):
                self._hold(_facing(player, enemy.position), "attack")
                return True
        return False

    def _targets(self, level):
        world = self.run.node
        ambushes = [
            n for n in world.find_all(EnemySpawn) if n.trigger == "enter" and not level.enemy_manager.has_started(n)
        ]
        return [*level.enemies, *ambushes, *(n for n in world.find_all(Interactable) if self._is_pending(n, level))]

    def _is_pending(self, node, level):
        party, progress = level.party, level.progress
        if not (node.is_present(progress) and party.meets_requirement(node.needs)):
            return False
        match node:
            case Character():
                news = [r for r in node.find_all(Reply) if r.requires and party.meets_requirement(r.requires)]
                return node.id not in self._met_characters or any(
                    reply.id not in self._chosen_replies for reply in news
                )
            case Chest():
                return not node.is_open(progress)
            case Gate():
                return not (node.is_open(progress) or node.signal_only)
            case Altar():
                return not node.is_won(progress) and bool(simulator_for(type(node.target(self.run.project).root)))
        return False

    def _visit_nearest(self, targets):
        """Walk to the nearest target and use it, unless interrupted. False if none can be reached."""
        level = self.run.level
        if not (found := _path_to_nearest(targets, level)):
            return False
        target, path = found
        for x, y in path:
            while True:
                dx, dy = x - level.player.x, y - level.player.y
                if not (keys := [key for key, (ax, ay) in DIRECTIONS.items() if ax * dx + ay * dy > _ARRIVAL_DISTANCE]):
                    break
                self._hold(*keys)
                if self.run.level is not level or level.is_paused or level.outcome != "playing" or self._fight(level):
                    return True
        if isinstance(target, Interactable) and target.verb:
            while level.interactable_in_reach() is not target:
                self._hold(_facing(level.player, target.origin))
            self._tap("interact")
        else:
            self._hold()
        return True


def _facing(player, point):
    dx, dy = point[0] - player.x, point[1] - player.y
    return max(DIRECTIONS, key=lambda way: DIRECTIONS[way][0] * dx + DIRECTIONS[way][1] * dy)


def _path_to_nearest(targets, level):
    """The nearest target, and the centres of the tiles that lead to it."""
    tile = level.obstacles.tile

    def tile_of(point):
        return int(point[0] // tile), int(point[1] // tile)

    def centre(cell):
        return (cell[0] + 0.5) * tile, (cell[1] + 0.5) * tile

    def neighbours(cell):
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS.values()]

    goals = {}
    for target in targets:
        cell = tile_of(target.position if target in level.enemies else target.origin)
        goals |= dict.fromkeys(neighbours(cell) if isinstance(target, Interactable) and target.verb else [cell], target)
    exits = {tile_of(n.origin) for n in level.nodes.values() if isinstance(n, Exit) and n.is_present(level.progress)}
    start = tile_of(level.player.position)
    paths, queue = {start: [centre(start)]}, deque([start])
    while queue:
        if (cell := queue.popleft()) in goals:
            return goals[cell], paths[cell]
        for step in neighbours(cell):
            if (
                step not in paths
                and not level.obstacles.is_blocked(centre(step))
                and (step in goals or step not in exits)
            ):
                paths[step] = [*paths[cell], centre(step)]
                queue.append(step)
    return None
