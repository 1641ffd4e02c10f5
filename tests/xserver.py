"""A private X server."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager


@contextmanager
def xvfb(size="1600x1000", *options):
    """The environment in which a child process opens its windows on a new, empty display."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen([*command, *options], pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as ready:
                yield os.environ | {"DISPLAY": f":{int(ready.readline())}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def rerun_in_xvfb(module, size):
    """For scripts: start `module` again on a private display and with empty settings, unless this is that run."""
    if "--inside" not in sys.argv:
        with xvfb(size) as environment, tempfile.TemporaryDirectory() as home:
            private = {"HOME": home, "XDG_CONFIG_HOME": home, "OFRENDA_LANGUAGE": "en", "OFRENDA_SOUND": "off"}
            sys.exit(subprocess.call([sys.executable, "-m", module, "--inside"], env=environment | private))
