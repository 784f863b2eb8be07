// Runs rules_engine under Pyodide, off the page's thread. Its first message says where the files are.
//
// Starting Python and compiling the rules takes seconds, so the first start keeps a snapshot of its memory for the next.

const SNAPSHOTS = "snapshots";
const STORAGE_MS = 2000;
const HOME = new URL("../..", self.location.href).pathname; // a tablet and a scorekeeper each keep their own

/** @type {(question: string) => string} */
let answer;

/** @param {unknown} error */
async function fail(error) {
  await stored("readwrite", (store) => store.delete(HOME)); // it may be the cause
  self.postMessage({ failure: String(error) });
}

/** Pyodide only logs a download that breaks, and then waits for ever.
 * @type {<T extends (...given: any[]) => Promise<any>>(action: T) => T} */
const failing = (action) => /** @type {any} */ (
  (/** @type {any[]} */ ...given) => action(...given).catch((error) => {
    fail(error);
    throw error;
  })
);

/** Resolves to the request's result, or to nothing where the browser's storage fails or does not answer.
 * @type {(mode: IDBTransactionMode, request: (store: IDBObjectStore) => IDBRequest) => Promise<any>} */
function stored(mode, request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("tanteo-engine");
    setTimeout(resolve, STORAGE_MS);
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore(SNAPSHOTS);
    opening.onsuccess = () => resolve(opening.result);
  }).then((database) => new Promise((resolve, reject) => {
    const asked = request(database.transaction(SNAPSHOTS, mode).objectStore(SNAPSHOTS));
    Object.assign(asked, { onsuccess: () => resolve(asked.result), onerror: reject });
    database.close(); // once the request has ended
  })).catch(() => undefined);
}

/** @type {(edition: string) => Promise<ArrayBuffer | undefined>} */
async function snapshotOf(edition) {
  const kept = await stored("readonly", (store) => store.get(HOME));
  return kept && kept.edition === edition ? kept.memory.arrayBuffer().catch(() => undefined) : undefined;
}

/** @param {{runtime: string, library: string, archive: string, language: string}} settings */
async function start({ runtime, library, archive, language }) {
  if (!("Tag" in WebAssembly)) throw new Error("No exceptions in WebAssembly"); // which spares it the download
  self.fetch = failing(self.fetch.bind(self));
  WebAssembly.instantiateStreaming = failing(WebAssembly.instantiateStreaming);
  const [edition, engine] = [`${archive} ${language}`, fetch(archive).then((reply) => reply.arrayBuffer())];
  const [{ loadPyodide }, snapshot] = await Promise.all([import(`${runtime}pyodide.mjs`), snapshotOf(edition)]);
  const way = snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true };
  const pyodide = await loadPyodide({ indexURL: runtime, stdLibURL: library, ...way });
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(await engine));
  if (snapshot) {
    structuredClone(snapshot, { transfer: [snapshot] }); // which frees it: Pyodide has copied it, but holds on to it
  } else {
    pyodide.runPython("import sys; sys.path.insert(0, '/engine.zip')");
    pyodide.runPython(`import answers; answer = answers.in_browser('/engine.zip', ${JSON.stringify(language)})`);
    const memory = new Blob([pyodide.makeMemorySnapshot()]);
    stored("readwrite", (store) => store.put({ edition, memory }, HOME));
  }
  answer = pyodide.runPython("answer");
  self.postMessage({ isReady: true });
}

self.onmessage = ({ data }) => {
  if (!data.question) return start(data).catch(fail);
  try {
    self.postMessage({ answer: answer(data.question) });
  } catch (error) {
    fail(error);
  }
};
