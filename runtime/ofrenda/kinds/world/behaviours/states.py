"""The parts of a behaviour: its states, and the transitions between them."""

from collections.abc import Iterator

from ofrenda.diagnostics import Diagnostic
from ofrenda.i18n import N_, tr
from ofrenda.kinds.world.behaviours.projectiles import PROJECTILES
from ofrenda.scene.expressions.properties import Condition
from ofrenda.scene.nested import Entry, EntryList, entry_diagnostics
from ofrenda.scene.project_files import ProjectFiles
from ofrenda.scene.properties import Choice, Flag, Integer, Number, Text
from ofrenda.scene.tables import RowId

TABLE_PATH = "data/behaviours.toml"
FAIR_WARNING = 0.25
"""In seconds: about the time that a player takes to react."""

MOVES = {
    "stand": N_("Stands still"),
    "chase": N_("Chases the hero"),
    "keep_distance": N_("Keeps its distance"),
    "flee": N_("Flees"),
    "wander": N_("Wanders"),
    "patrol": N_("Follows its path"),
    "go_home": N_("Goes back to its spawn"),
}
ATTACKS = {
    "none": N_("None"),
    "strike": N_("Strikes"),
    "shoot": N_("Shoots"),
    "charge": N_("Charges"),
    "slam": N_("Slams the ground"),
}
AIMS = {"hero": N_("At the hero"), "up": N_("Up"), "down": N_("Down"), "left": N_("Left"), "right": N_("Right")}
SIGNS = {"none": N_("None"), "dazed": N_("Dazed"), "asleep": N_("Asleep")}
CUES = {
    "time": N_("Time has passed"),
    "sees": N_("It sees the hero"),
    "hidden": N_("It does not see the hero"),
    "notices": N_("It notices the hero"),
    "loses": N_("It loses the hero"),
    "near": N_("The hero is near"),
    "far": N_("The hero is far"),
    "hit": N_("It is hit"),
    "weak": N_("Its health is low"),
    "attacked": N_("It has attacked"),
    "arrived": N_("It has arrived"),
    "crashed": N_("It has charged into a wall"),
}

_TILES = N_("tiles")
_SECONDS = N_("s")
_BUILTIN_NAMES = (
    *(N_("roam"), N_("hunt"), N_("patrol"), N_("look"), N_("wait"), N_("shoot")),
    *(N_("retreat"), N_("charge"), N_("dazed"), N_("sleep"), N_("fire"), N_("slam")),
    *(N_("volley"), N_("ring"), N_("stalk"), N_("rampage"), N_("return"), N_("chase")),
)
"""Those of the built-in states. Files and replays know a state by its name, so only what is shown is translated."""


def state_title(name: str) -> str:
    return tr(name) if name in _BUILTIN_NAMES else name


class StateName(Text):
    """A property that names a state of the same behaviour."""


class Transition(Entry):
    """A way from one state to another."""

    on = Choice(N_("If"), N_("What it waits for."), "time", CUES)
    distance = Number(N_("Distance"), N_("How near is near, or how far is far."), 3, 0, 3000, unit=_TILES).only_if(
        lambda transition: transition.on in ("near", "far")
    )
    health = Integer(N_("Health"), N_("This share of its health, or less, is low."), 30, 1, 100, unit="%").only_if(
        lambda transition: transition.on == "weak"
    )
    times = Integer(N_("Times"), N_("How many attacks it has made in this state."), 1, 1, 1000).only_if(
        lambda transition: transition.on == "attacked"
    )
    to = StateName(N_("Go to"), N_("The next state."), "")
    after = Number(N_("After"), N_("The least time that it has spent in this state."), 0, 0, 3600, unit=_SECONDS)
    when = Condition(N_("When"), N_("A condition on the game's variables that must hold too."))
    chance = Integer(N_("Chance"), N_("Otherwise the next transition is tried."), 100, 1, 100, unit="%")


def _attacks(state: "State") -> bool:
    return state.attack != "none"


def _shoots(state: "State") -> bool:
    return state.attack == "shoot"


class State(Entry):
    """One thing that a monster does: how it moves, how it attacks, and what makes it do something else."""

    name = Text(N_("Name"), N_("Transitions name the state by this."), "")
    move = Choice(N_("Movement"), N_("Where it walks between attacks."), "stand", MOVES)
    speed = Integer(N_("Speed"), N_("As a share of the monster's."), 100, 1, 1000, unit="%").only_if(
        lambda state: state.move != "stand"
    )
    distance = Number(
        N_("Distance"), N_("How far it keeps from the hero, or wanders from its spawn."), 4, 0.5, 100, unit=_TILES
    ).only_if(lambda state: state.move in ("keep_distance", "wander"))

    attack = Choice(
        N_("Attack"), N_("What it does to a hero whom it has noticed, and who is in range."), "none", ATTACKS
    )
    range = Number(
        N_("Range"), N_("How far away it shoots, how far it charges, or how wide it slams."), 6, 0.5, 100, unit=_TILES
    ).only_if(lambda state: state.attack in ("shoot", "charge", "slam"))
    aim = Choice(N_("Aim"), N_("The aim is fixed when the warning begins."), "hero", AIMS).only_if(
        lambda state: state.attack in ("shoot", "charge")
    )
    projectile = RowId(N_("Projectile"), N_("What it shoots."), "arrow", PROJECTILES).only_if(_shoots)
    count = Integer(N_("Count"), N_("How many it shoots at once."), 1, 1, 64).only_if(_shoots)
    spread = Number(N_("Spread"), N_("The angle that they cover; 360 makes a ring."), 40, 0, 360, unit="°").only_if(
        lambda state: _shoots(state) and state.count > 1
    )
    charge_speed = Number(N_("Charge speed"), N_("How fast it charges."), 9, 1, 30, unit=N_("tiles/s")).only_if(
        lambda state: state.attack == "charge"
    )
    warning = Number(
        N_("Warning"), N_("How long it stands and shows where it will hit."), 0.5, 0, 60, unit=_SECONDS
    ).only_if(_attacks)
    rest = Number(N_("Rest"), N_("How long it stands after an attack."), 0.25, 0, 60, unit=_SECONDS).only_if(_attacks)
    damage = Integer(N_("Damage"), N_("As a share of the monster's."), 100, 0, 10_000, unit="%").only_if(_attacks)
    cooldown = Integer(N_("Cooldown"), N_("As a share of the monster's."), 100, 0, 10_000, unit="%").only_if(_attacks)

    phase = Integer(
        N_("Phase at"),
        N_("The monster jumps here, once, when its health falls to this share."),
        0,
        0,
        99,
        N_("None"),
        unit="%",
    )
    shielded = Flag(N_("Shielded"), N_("Whether nothing harms it in this state."), False)
    sign = Choice(N_("Sign"), N_("What is drawn over its head."), "none", SIGNS)
    final = Flag(N_("Final"), N_("It stays in this state on purpose, so that is no problem."), False).only_if(
        lambda state: state.final or not state.exits
    )
    transitions = EntryList(
        N_("Transitions"), N_("The ways out of this state. The first that holds is taken."), Transition, most=16
    )

    def reach(self, striking_reach: float) -> float:
        """Of its attack, in tiles. That of a strike is the monster's own."""
        return striking_reach if self.attack == "strike" else self.range

    def can_happen(self, cue: str) -> bool:
        match cue:
            case "attacked":
                return self.attack != "none"
            case "crashed":
                return self.attack == "charge"
            case "arrived":
                return self.move in ("wander", "patrol", "go_home")
        return True

    @property
    def title(self) -> str:
        return state_title(self.name)

    @property
    def exits(self) -> list[str]:
        """The other states to which it can lead."""
        return [each.to for each in self.transitions if each.to != self.name and self.can_happen(each.on)]

    def warnings(self, project: ProjectFiles) -> Iterator[Diagnostic]:
        yield from entry_diagnostics("transitions", self.transitions, project, TABLE_PATH)
        for cue in dict.fromkeys(each.on for each in self.transitions if not self.can_happen(each.on)):
            message = tr("It waits for “{cue}”, which never happens in it. Choose another cue.", cue=tr(CUES[cue]))
            yield Diagnostic(message, code="impossible-cue")
        if self.attack in ("shoot", "charge", "slam") and self.warning < FAIR_WARNING:
            message = tr("Its warning is too short to react to. Make it {seconds} s or more.", seconds=FAIR_WARNING)
            yield Diagnostic(message, code="short-warning")
