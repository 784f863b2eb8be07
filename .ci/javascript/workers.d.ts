// Pyodide is fetched when the package is built, without its types.

declare module "*/pyodide.mjs";
