"""What a replay holds, and its file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ofrenda.diagnostics import OfrendaError
from ofrenda.game.input_log import MAX_TICKS, InputLog
from ofrenda.game.run import Run
from ofrenda.game.snapshot import MALFORMED_DATA_ERRORS, deserialize_run
from ofrenda.i18n import N_, tr
from ofrenda.rules.level import RULES_VERSION, TICKS_PER_SECOND
from ofrenda.rules.rng import MAX_SEED
from ofrenda.scene.project import Project
from ofrenda.scene.properties import Data, Integer, Text
from ofrenda.scene.record import Record
from ofrenda.scene.text import decode
from ofrenda.scene.toml_reader import TomlFile

INPUTS_BEGIN = "inputs = '''\n"

_SETTLING_TICKS = 10 * TICKS_PER_SECOND


class ReplayRecord(Record):
    """The keys of a replay's file."""

    scene = Text(N_("Scene"), N_("The scene to play, or a project or an export; relative to this file."), "")
    start = Text(N_("Start"), N_("In a recording, instead of `scene`: the first scene's path within its project."), "")
    start_id = Text(N_("Start id"), N_("The id of that scene, by which it is found if it has been moved."), "")
    seed = Integer(N_("Seed"), N_("Decides everything that is random."), 0, 0, MAX_SEED)
    ticks = Integer(N_("Ticks"), N_("How long to run; if left out, until the inputs have played out."), 0, 0, MAX_TICKS)
    rules = Integer(N_("Rules"), N_("The version of the rules that it was made under."), 1, 1, 1_000_000)
    engine = Text(N_("Engine"), N_("The version of Ofrenda that recorded it."), "")
    game = Text(N_("Game"), N_("The id of the project in which it was recorded."), "")
    game_version = Text(N_("Game version"), N_("That project's own version."), "")
    party = Data(N_("Party"), N_("The party to start with, as a saved game holds it; if left out, a new one."))
    save = Text(N_("Saved game"), N_("The saved game that the run went on from."), "")
    copy = Data(N_("Copy"), N_("The text of each scene and table that was used, and the size of each picture."))
    inputs = Text(N_("Inputs"), N_("A tick and an action on each line."), "")

    @property
    def has_other_rules(self) -> bool:
        """A typed replay that states no `rules` makes no claim about them."""
        return "rules" in self.values and self.rules != RULES_VERSION


@dataclass(frozen=True)
class ReplayData:
    """The scene, seed and inputs that, with a project, decide a run."""

    scene: str
    """A path within the project."""
    seed: int
    input_log: InputLog = field(default_factory=InputLog)
    ticks: int | None = None
    """None to run until the inputs have played out."""
    party: Mapping[str, Any] = field(default_factory=dict)
    save: str = ""
    label: str = ""
    """How a message names it."""

    @property
    def length(self) -> int:
        """In ticks. The run may go on for longer: see `ticks_to_play`."""
        return max(1, self.input_log.span) if self.ticks is None else self.ticks

    def start(self, project: Project) -> Run:
        if self.save:
            return deserialize_run(project, self.save, self.label)
        try:
            return Run(project, self.scene, self.seed, dict(self.party))
        except MALFORMED_DATA_ERRORS:
            if not self.party:
                raise
            raise OfrendaError.at(self.label, tr("`party` is not a party as a saved game holds it.")) from None

    def ticks_to_play(self, run: Run) -> Iterator[int]:
        """The caller plays each in `run`. With no `ticks`, they go on until the last input has played out."""
        length = self.length
        yield from range(length)
        for tick in range(length, length + _SETTLING_TICKS):
            if self.ticks is not None or not run.is_busy:
                return
            yield tick


def read_replay_file(data: bytes, label: str) -> tuple[TomlFile, bool]:
    """The file, and whether it was cut off. A game that crashes leaves `inputs` open, so that is closed here."""
    try:
        # A cut after two of a block's three quotes would read as an empty text.
        return TomlFile(data + b"'" if data.endswith(b"grid = ''") else data, label), False
    except OfrendaError:
        text = decode(data.rstrip(b"\0") if data.endswith(bytes(4)) else data, label)  # a power cut leaves zeros
        openings = list(re.finditer(r"(?m)^inputs *= *'''\n", text))  # the last: the copy may hold any text
        if not openings:
            raise
        opening = openings[-1]
        head = text[: opening.end()]
        inputs, closed, rest = text[opening.end() :].partition("'''")
        cut_in_expect = "\nstart = " in head and (not rest.endswith("\n") or rest.count("'''") % 2)
        if closed and not cut_in_expect:
            raise
        whole_lines = inputs[: inputs.rfind("\n") + 1]
        return TomlFile(f"{head}{whole_lines}'''\n".encode(), label), True
