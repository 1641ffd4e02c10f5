// Starting Python, and passing it bytes.

import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const NEWLINE = 10;

/** `wasm` and `standardLibrary` are bytes. Pyodide is given all that it would fetch, so that it fetches nothing. */
export async function startPython(wasm, standardLibrary, lockFileContents, language) {
  await WebAssembly.compile(wasm); // where this fails, Pyodide would wait for ever
  const urlOf = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
  return loadPyodide({
    createPyodideModule,
    lockFileContents,
    // Pyodide adds its file's name to this, which the `#` makes harmless.
    indexURL: `${urlOf(wasm, "application/wasm")}#`,
    stdLibURL: urlOf(standardLibrary, "application/zip"),
    env: { LANG: `${language}.UTF-8`, PYTHONDONTWRITEBYTECODE: "1" },
  });
}

/** A bundle is one line of JSON with the size of each file by its path, and then those files, end to end. */
export function installBundle(python, bundle) {
  const site = python.runPython("import site; site.getsitepackages()[0]");
  let start = bundle.indexOf(NEWLINE) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bundle.subarray(0, start))))) {
    const file = `${site}/${path}`;
    python.FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    python.FS.writeFile(file, bundle.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/** Calls `use` with the memory of Python's bytes or array, as a typed array that is good only during the call. */
export function withBuffer(object, type, use) {
  const buffer = object.getBuffer(type);
  try {
    return use(buffer.data);
  } finally {
    buffer.release();
  }
}

export function copyOf(bytes) {
  return withBuffer(bytes, "u8", (data) => data.slice());
}
