// The build puts Pyodide's own `pyodide.mjs` beside `pocket/worker.js`.

export function loadPyodide(): Promise<Pyodide>;
