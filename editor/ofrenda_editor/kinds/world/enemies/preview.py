"""What the Data panel shows beside a behaviour: its diagram, and a monster that follows it against a dummy."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from ofrenda.i18n import tr, trn
from ofrenda.kinds.world.behaviours.table import BEHAVIOURS, Behaviour
from ofrenda.kinds.world.tables import MONSTERS
from ofrenda.rules.level import TICKS_PER_SECOND
from ofrenda.scene.project import Project
from ofrenda_editor.fields.form import RecordForm
from ofrenda_editor.fields.previews import RowPreview
from ofrenda_editor.fields.row_icons import row_icon
from ofrenda_editor.kinds.world.enemies.arena_view import ArenaView
from ofrenda_editor.kinds.world.enemies.fields import StatesField
from ofrenda_editor.kinds.world.enemies.graph import StateGraph
from ofrenda_editor.kinds.world.enemies.sparring import Sparring
from ofrenda_editor.widgets import theme
from ofrenda_editor.widgets.plain import ElidedComboBox, ElidedLabel, icon_button

_NARROWEST, _WIDTH_FOR_BOTH = 180, 400


class BehaviourPreview(RowPreview):
    """A behaviour's diagram, which edits it through the form, beside the room in which it is played."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Behaviour, Project] | None = None
        self._field: StatesField | None = None
        self._faulty: set[int] = set()
        self._is_broken = False
        self.graph = StateGraph()
        self.graph.clicked.connect(lambda index: self._field and self._field.choose(index))
        self.graph.connected.connect(lambda source, target: self._field and self._field.connect_states(source, target))
        self.graph.add_asked.connect(lambda: self._field and self._field.add())
        self.arena = ArenaView()
        self.arena.played.connect(self._show_progress)
        self.monsters = ElidedComboBox()
        self.monsters.setToolTip(tr("The monster that plays it"))
        self.monsters.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.monsters.activated.connect(self._restart)
        self.pause = icon_button("pause", tr("Pause"), self._follow_pause)
        self.pause.setCheckable(True)
        self.restart = icon_button("restart", tr("Start again"), self._restart)
        self.strike = icon_button("sword", tr("Hit the monster"), self._strike)
        self.caption = ElidedLabel()
        self.diagram = icon_button("sitemap", tr("Show the diagram in place of the room"), self._fit)
        self.diagram.setCheckable(True)
        bar, views, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        bar.addWidget(self.monsters, stretch=1)
        for button in (self.strike, self.pause, self.restart, self.diagram):
            bar.addWidget(button)
        views.addWidget(self.graph, stretch=4)
        views.addWidget(self.arena, stretch=5)
        column.setContentsMargins(4, 4, 4, 4)
        column.setSpacing(4)
        column.addLayout(bar)
        column.addLayout(views, stretch=1)
        column.addWidget(self.caption)
        self.setMinimumWidth(_NARROWEST)

    def sizeHint(self) -> QSize:
        return QSize(640, 240)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Where the two do not fit side by side, a button chooses one."""
        both_fit = self.width() >= _WIDTH_FOR_BOTH
        self.diagram.setHidden(both_fit)
        self.graph.setVisible(both_fit or self.diagram.isChecked())
        self.arena.setVisible(both_fit or not self.diagram.isChecked())

    def use_form(self, form: RecordForm) -> None:
        """The form is made anew after an undo, and then goes on showing the same state."""
        field, row = form.fields["states"], form.records[0]
        if isinstance(field, StatesField) and field is not self._field:
            if self._field and self._shown and isinstance(row, Behaviour) and row.id == self._shown[0].id:
                field.choose(self._field.index)
            self._field = field
            field.chosen.connect(self._show_graph)

    def show_row(self, row: Behaviour, project: Project) -> None:
        is_same = self._shown is not None and self._shown[0].id == row.id
        self._shown = (row, project)
        problems = list(row.diagnostics(project, BEHAVIOURS.path))
        self._faulty = {problem.row for problem in problems if problem.row is not None}
        self._is_broken = any(problem.is_error for problem in problems)
        self._offer_monsters(row, project, self.monsters.currentData() if is_same else "")
        self._show_graph()
        self._restart()

    def _offer_monsters(self, row: Behaviour, project: Project, chosen: str) -> None:
        """Unless one is chosen, it is the first that has this behaviour."""
        monsters = project.table(MONSTERS)
        self.monsters.clear()
        for id, monster in monsters.items():
            self.monsters.addItem(row_icon(MONSTERS, monster, project), monster.title, id)
        if chosen not in monsters:
            chosen = next((id for id, monster in monsters.items() if monster.behaviour == row.id), "")
        self.monsters.setCurrentIndex(max(self.monsters.findData(chosen), 0))

    def _show_graph(self) -> None:
        if self._shown and self._field:
            self.graph.show_states(self._shown[0].states, self._field.index, self._faulty)

    def _restart(self) -> None:
        if self._shown:
            row, project = self._shown
            monster = project.table(MONSTERS)[self.monsters.currentData()]
            is_broken = self._is_broken or any(each.is_error for each in monster.diagnostics(project, MONSTERS.path))
            self.arena.begin(None if is_broken else Sparring(row.id, monster.id, project))

    def _strike(self) -> None:
        if self.arena.sparring:
            self.arena.sparring.strike()
            self.arena.play(1)

    def _follow_pause(self) -> None:
        self.arena.set_paused(self.pause.isChecked())
        self.pause.setIcon(theme.icon("play" if self.pause.isChecked() else "pause", theme.MUTED))

    def _show_progress(self) -> None:
        sparring = self.arena.sparring
        if not (sparring and self._shown):
            self.graph.show_active("")
            self.caption.setText(tr("Mend its errors, or the monster's, to see it play."))
            return
        self.graph.show_active((sparring.state_name or self._shown[0].states[0].name) if sparring.enemy else "")
        self.caption.setText(
            trn(
                "{seconds} s: {n} hit, {damage} damage",
                "{seconds} s: {n} hits, {damage} damage",
                sparring.hits,
                seconds=sparring.ticks // TICKS_PER_SECOND,
                damage=sparring.damage,
            )
        )
