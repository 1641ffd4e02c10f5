"""A player of worlds, who does the nearest thing that is left to do, and takes the last exit when none is."""

from collections import deque

from ofrenda.game.run import Leave, Retry
from ofrenda.kinds.world.nodes.base import Interactable
from ofrenda.kinds.world.nodes.dialogue import Character, Reply
from ofrenda.kinds.world.nodes.objects import Chest, EnemySpawn, Gate
from ofrenda.kinds.world.nodes.places import Altar, Exit
from ofrenda.kinds.world.rules.entities import DIRECTIONS
from ofrenda.kinds.world.rules.obstacles import length
from ofrenda.rules.actions import Press, Release
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda_editor.analysis.playtest.job import simulator_for
from ofrenda_editor.analysis.playtest.simulator import PlaytestOptions, SeededRun

_PATIENCE = 60 * 60 * TICKS_PER_SECOND
_ATTEMPTS = 20
_READING_TICKS = 2 * TICKS_PER_SECOND
_CLOSE = 2
"""In pixels: less than one step."""


class Player:
    """Plays `run`, and keeps the inputs."""

    def __init__(self, run):
        self.run = run
        self.ticks = 0
        self.inputs = []

    def tick(self, *actions):
        assert self.ticks < _PATIENCE, f"Stuck in {self.run.scene}: {self.run.state()}"
        self.inputs += [(self.ticks, action) for action in actions]
        self.ticks += 1
        self.run.tick(actions)

    def wait(self, ticks):
        for _ in range(ticks):
            self.tick()

    def win(self):
        """Let the expert bot play the board or field that has just begun, again if it loses."""
        run = self.run
        kind = simulator_for(type(run.node))
        limit, horizon = kind.reach(run.node)
        simulator = kind(run.node, run.project, PlaytestOptions("expert", limit, horizon))
        for _ in range(_ATTEMPTS):
            began, due = self.ticks, {}
            for tick, action in simulator.inputs(SeededRun(0, run.frames[-1].seed)):
                due.setdefault(began + tick, []).append(action)
            while self.ticks <= max(due) or run.is_busy:
                self.tick(*due.get(self.ticks, ()))
            if run.level.outcome == "won":
                return
            self.tick(Retry())
        raise AssertionError(f"The bot cannot win {run.scene}.")


class Walker(Player):
    def __init__(self, run):
        super().__init__(run)
        self._held = set()
        self._heard = set()
        self._met = set()

    def finish(self):
        while self.run.outcome == "playing":
            level = self.run.level
            if self.run.is_visiting:
                self.win()
                self.wait(_READING_TICKS)
                self.tick(Leave())
            elif level.talk.line:
                self._listen(level.talk)
            elif not self._fight(level) and not self._do_one_of(self._errands(level)):
                self._hold()
                self.wait(_READING_TICKS)  # another wave may be on its way
                if not self._do_one_of(self._errands(level)):
                    self._do_one_of([n for n in self.run.node.find_all(Exit) if n.is_present(level.progress)][-1:])

    def _hold(self, *buttons):
        level, held = self.run.level, set(buttons)
        self.tick(*map(Release, sorted(self._held - held)), *map(Press, sorted(held - self._held)))
        self._held = held if self.run.level is level else set()

    def _tap(self, button):
        self._hold()
        self.tick(Press(button), Release(button))

    def _listen(self, talk):
        self._hold()
        self.wait(_READING_TICKS)
        self._met.add(talk.line.speaker.id)
        replies = talk.line.replies
        if allowed := [reply for reply in replies if self.run.level.party.passes(reply.requires)]:
            reply = next((reply for reply in allowed if reply.id not in self._heard), allowed[-1])
            self._heard.add(reply.id)
            while replies[talk.cursor] is not reply:
                self._tap("down")
        self._tap("interact")

    def _fight(self, level):
        """One tick of it. False if no enemy is at hand."""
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

    def _errands(self, level):
        world = self.run.node
        ambushes = [
            n for n in world.find_all(EnemySpawn) if n.trigger == "enter" and not level.enemy_manager.has_started(n)
        ]
        return [*level.enemies, *ambushes, *(n for n in world.find_all(Interactable) if self._is_undone(n, level))]

    def _is_undone(self, thing, level):
        party, progress = level.party, level.progress
        if not (thing.is_present(progress) and party.passes(thing.needs)):
            return False
        match thing:
            case Character():
                news = [r for r in thing.find_all(Reply) if r.requires and party.passes(r.requires)]
                return thing.id not in self._met or any(reply.id not in self._heard for reply in news)
            case Chest():
                return not thing.is_open(progress)
            case Gate():
                return not (thing.is_open(progress) or thing.signal_only)
            case Altar():
                return not thing.is_won(progress) and bool(simulator_for(type(thing.target(self.run.project).root)))
        return False

    def _do_one_of(self, errands):
        """The nearest, or a part of it if something comes between. False if none can be reached."""
        level = self.run.level
        if not (found := _way_to(errands, level)):
            return False
        errand, way = found
        for x, y in way:
            while True:
                dx, dy = x - level.player.x, y - level.player.y
                if not (keys := [key for key, (ax, ay) in DIRECTIONS.items() if ax * dx + ay * dy > _CLOSE]):
                    break
                self._hold(*keys)
                if self.run.level is not level or level.is_paused or level.outcome != "playing" or self._fight(level):
                    return True
        if isinstance(errand, Interactable) and errand.verb:
            while level.feature_in_reach() is not errand:
                self._hold(_facing(level.player, errand.origin))
            self._tap("interact")
        else:
            self._hold()
        return True


def _facing(player, point):
    dx, dy = point[0] - player.x, point[1] - player.y
    return max(DIRECTIONS, key=lambda way: DIRECTIONS[way][0] * dx + DIRECTIONS[way][1] * dy)


def _way_to(errands, level):
    """The nearest errand, and the centres of the tiles that lead to it."""
    tile = level.obstacles.tile

    def tile_of(point):
        return int(point[0] // tile), int(point[1] // tile)

    def centre(cell):
        return (cell[0] + 0.5) * tile, (cell[1] + 0.5) * tile

    def beside(cell):
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS.values()]

    goals = {}
    for errand in errands:
        cell = tile_of(errand.position if errand in level.enemies else errand.origin)
        goals |= dict.fromkeys(beside(cell) if isinstance(errand, Interactable) and errand.verb else [cell], errand)
    exits = {tile_of(n.origin) for n in level.nodes.values() if isinstance(n, Exit) and n.is_present(level.progress)}
    start = tile_of(level.player.position)
    ways, queue = {start: [centre(start)]}, deque([start])
    while queue:
        if (cell := queue.popleft()) in goals:
            return goals[cell], ways[cell]
        for step in beside(cell):
            if (
                step not in ways
                and not level.obstacles.is_blocked(centre(step))
                and (step in goals or step not in exits)
            ):
                ways[step] = [*ways[cell], centre(step)]
                queue.append(step)
    return None
