"""The one rule for the ids of data tables' rows."""

import re
import unicodedata

from ofrenda.i18n import tr

LONGEST_ID = 64
ID_PATTERN = rf"[A-Za-z0-9_-]{{1,{LONGEST_ID}}}"


def id_error(id: str) -> str:
    """Why a row should not have this id, and what to use instead; empty if the id is good."""
    if id == "format":
        return tr("`format` is a key of the file itself, and cannot be an id.")
    if re.fullmatch(ID_PATTERN, id):
        return ""
    message = tr("An id has 1 to {limit} of these: a-z, A-Z, 0-9, _ and -.", limit=LONGEST_ID)
    unaccented = unicodedata.normalize("NFKD", id).encode("ascii", "ignore").decode()
    nearest = "_".join(re.findall(ID_PATTERN, unaccented))[:LONGEST_ID]
    return f"{message} {tr('Use `{id}`, for example.', id=nearest)}" if nearest else message
