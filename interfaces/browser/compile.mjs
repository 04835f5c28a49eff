// Runs archives.py under the site's own Pyodide, since bytecode suits only the Python that made it.
// Usage: node compile.mjs PYODIDE PACKAGES OUT

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, packages, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const [name, folder] of Object.entries({ runtime, packages, out })) {
  pyodide.mountNodeFS(`/${name}`, folder);
}
pyodide.runPython(readFileSync(new URL("archives.py", import.meta.url), "utf8"));
