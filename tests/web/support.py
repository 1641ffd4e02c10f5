"""A stand-in for the web player, which takes the network to build."""

import json
import re
from http.client import HTTPConnection

from ofrenda_editor.exchange.web import site, template
from tests.exchange.export_support import write


def stand_in_for_the_player(monkeypatch, folder):
    engine = {f"{site.ENGINE}/{name}": name for name in ("main.js", *site.DOWNLOADS.values())}
    write(folder, engine | {site.LOCK: "{}", f"{site.LICENSES}/README.txt": ""})
    monkeypatch.setattr(template, "web_template", lambda plugins, progress: folder)


def manifest_in(page):
    return json.loads(re.search(r'(?s)type="application/json">(.*?)</script>', page.decode())[1])


def fetch(server, path, **headers):
    """The status and the body."""
    connection = HTTPConnection(*server.server_address)
    try:
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read()
    finally:
        connection.close()
