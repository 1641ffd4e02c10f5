from pathlib import Path

from ofrenda.scene.project import Project
from ofrenda.scene.storage import Folder
from ofrenda_editor.exchange.importing.draft import Draft, ImportOptions
from ofrenda_editor.exchange.importing.sources import SourceObject
from ofrenda_editor.exchange.importing.unread import UnreadFields


def test_each_field_that_was_not_asked_for_is_reported_once_unless_it_is_harmless(tmp_path):
    layers = [{"name": f"L{n}", "id": n, "speed": "1.0", "glow": 0, "wind": 2, "note": ""} for n in range(7)]
    source = SourceObject({"id": 1, "size": 3, "version": 2, "layers": layers, "sky": {"a": 1}}, Path("a.map"))
    source.whole("size")
    for layer in source.children("layers"):
        layer.text("name")
    draft = Draft(Project(Folder(tmp_path)), ImportOptions(), {})
    fields = UnreadFields({".version", "layers.id"}, {"speed": 1}, {"layers.wind": "{name}: no wind."})
    fields.report(source, draft)
    assert [note.message for note in draft.notes] == [
        "a.map: the field `id` is not carried over.",
        "a.map: the field `sky` is not carried over.",
        "L0, L1, L2, L3, L4 and 2 more: the field `glow` is not carried over.",
        "L0, L1, L2, L3, L4 and 2 more: no wind.",
    ]
