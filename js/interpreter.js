// PyScript's `interpreter`: it hands over the Pyodide that loader.js has already started.
export const version = window.tapis.pyodideVersion;
export const loadPyodide = () => window.tapis.pyodide;
