// node compile.mjs PYODIDE SOURCES.zip COMPILED.zip LEVEL
// Turns each `.py` of a zip into a `.pyc` for Pyodide's Python, whose bytecode the editor's own cannot write.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, sources, compiled, level] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const python = await loadPyodide();
python.FS.writeFile("sources.zip", readFileSync(sources));
try {
  python.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER

with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for path in sources.namelist():
        code = compile(sources.read(path), path, "exec", dont_inherit=True, optimize=${Number(level)})
        compiled.writestr(path + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
  writeFileSync(compiled, python.FS.readFile("compiled.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
