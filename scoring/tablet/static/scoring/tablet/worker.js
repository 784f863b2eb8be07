// Runs rules_engine under Pyodide, off the page's thread. Its first message says where the files are.

/** @type {(question: string) => string} */
let answer;

/** @param {unknown} error */
const fail = (error) => self.postMessage({ failure: String(error) });

/** Pyodide only logs a download that breaks, and then waits for ever.
 * @type {<T extends (...given: any[]) => Promise<any>>(action: T) => T} */
const failing = (action) => /** @type {any} */ (
  (/** @type {any[]} */ ...given) => action(...given).catch((error) => {
    fail(error);
    throw error;
  })
);

/** @param {{runtime: string, archive: string, language: string}} settings */
async function start({ runtime, archive, language }) {
  if (!("Tag" in WebAssembly)) throw new Error("No exceptions in WebAssembly"); // which spares it the download
  self.fetch = failing(self.fetch.bind(self));
  WebAssembly.instantiateStreaming = failing(WebAssembly.instantiateStreaming);
  const engine = fetch(archive).then((reply) => reply.arrayBuffer());
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: runtime });
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(await engine));
  pyodide.runPython("import sys; sys.path.insert(0, '/engine.zip')");
  answer = pyodide.pyimport("answers").in_browser("/engine.zip", language);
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
