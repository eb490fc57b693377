// Runs compile.py in Pyodide: node compile.mjs PYODIDE_FOLDER WORK_FOLDER

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
// Bytecode keeps its line numbers for tracebacks, but not its columns, which are much larger.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(readFileSync(`${work}/compile.py`, "utf8"));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
