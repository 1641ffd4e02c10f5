"""A level as a job holds it, and the jobs that play it with an edit made."""

from dataclasses import replace

from ofrenda.scene.scene import Scene, scene_of
from ofrenda.scene.scene_file import write_scene
from ofrenda_editor.analysis.playtest.adjustments import Edit, Tunable, adjust, apply_edit
from ofrenda_editor.analysis.playtest.job import PlaytestJob


class Variants:
    """Makes edited versions of a job's level, which keep its bot and its seeds."""

    def __init__(self, job: PlaytestJob) -> None:
        self.job = job
        self.node, self.project = job.load()
        self.kind = type(job.simulator)
        self.tunables = self.kind.tunables(self.node, self.project)
        self._problems = self._count_problems(scene_of(self.node))

    @property
    def limit(self) -> Tunable | None:
        """What holds the level's limit, if it has one."""
        return next(iter(self.tunables.get("moves", ())), None) if self.job.options.limit else None

    def with_limit(self, moves: int) -> Edit:
        limit = self.limit
        if not limit or moves == self.job.options.limit:
            return ()
        unit = f" {limit.caption}" if limit.caption else ""
        return adjust(limit.node, limit.key, limit.clamped(moves * limit.per_move), show=lambda n: f"{n}{unit}")

    def is_sound(self, edit: Edit) -> bool:
        """Whether it brings no new problem, such as a goal that cannot be met."""
        return self._count_problems(self._edited(edit)) <= self._problems

    def job_with(self, edit: Edit) -> PlaytestJob:
        """The limit in its options stays as it was."""
        if not edit:
            return self.job
        files = dict(self.job.files) | {self.job.path: write_scene(self._edited(edit))}
        return replace(self.job, files=tuple(sorted(files.items())))

    def _edited(self, edit: Edit) -> Scene:
        scene = scene_of(self.node).clone()
        apply_edit(edit, scene)
        return scene

    def _count_problems(self, scene: Scene) -> int:
        return len(list(scene.problems(self.project)))
