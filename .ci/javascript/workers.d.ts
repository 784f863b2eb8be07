// What a worker may use of Pyodide. Load it with `import(address)`: tsc would follow a literal path, and check it too.

interface Pyodide {
  runPython(code: string): any;
  pyimport(name: string): any;
  unpackArchive(archive: ArrayBuffer, format: string, options?: { extractDir?: string }): void;
}
