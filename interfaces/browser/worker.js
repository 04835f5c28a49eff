// Runs bridge.py off the page's thread, and does for it what needs waiting: fetching and storing.
// The page sends {id, ask, ...}, and gets {id, progress} and then {id, result} or {id, error}.

import * as shelf from "./shelf.js";
import { Failure, download } from "./wiki.js";

const PROGRESS_MS = 100;
const MOST_CONFLICTS = 10; // With other tabs, before giving up on storing.
const START = `
import sys
sys.path.append("/packages")
from pathlib import Path
from tempfile import mkdtemp
from boardgamia.interfaces.browser.bridge import Bridge
lambda progress: Bridge(Path(mkdtemp()), progress)`;

let id; // Of the request in hand.
let openKey = null; // Where the open game is kept, if it is a wiki's.
let told = { stage: null, at: 0 };
let queue = Promise.resolve();
const python = start();
python.catch(() => {}); // Each request reports it.

onmessage = ({ data }) => {
  queue = queue.then(async () => {
    id = data.id;
    told = { stage: null, at: 0 };
    try {
      postMessage({ id, result: await serve(await python, data) });
    } catch (error) {
      if (!(error instanceof Failure)) console.error(error);
      const cause = String(error.message ?? error).trim().split("\n").at(-1);
      const message = error.kind ? error.message : `the referee has a fault of its own (${cause})`;
      postMessage({ id, error: { kind: error.kind ?? "internal", message } });
    }
  });
};

function tell(stage, done, total) {
  if (stage === told.stage && performance.now() - told.at < PROGRESS_MS) return;
  told = { stage, at: performance.now() };
  postMessage({ id, progress: { stage, done, total: total || undefined } });
}

async function start() {
  tell("python");
  const beside = (name) => new URL(name, import.meta.url).href;
  try {
    const [pyodide, packages] = await Promise.all([
      loadRuntime(beside(".")),
      fetch(beside("packages.zip")).then((response) => {
        if (!response.ok) throw new TypeError(`HTTP ${response.status}`);
        return response.arrayBuffer();
      }),
    ]);
    pyodide.unpackArchive(packages, "zip", { extractDir: "/packages" });
    return { pyodide, bridge: pyodide.runPython(START)(tell) };
  } catch (error) {
    console.error(error);
    const advice = "check the connection and load the page again, or try a newer browser";
    throw new Failure("browser", `Python could not be started here; ${advice}`);
  }
}

// When its WebAssembly can't be fetched or compiled, Pyodide only logs that, and waits for ever.
async function loadRuntime(indexURL) {
  const { loadPyodide } = await import("./pyodide.mjs");
  return new Promise((resolve, reject) => {
    const { instantiate, instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (coming, imports) => {
      try {
        const response = await coming;
        // Streaming needs the right type, which not every host gives.
        return response.headers.get("Content-Type") === "application/wasm"
          ? await instantiateStreaming(response, imports)
          : await instantiate(await response.arrayBuffer(), imports);
      } catch (error) {
        reject(error);
        throw error;
      }
    };
    loadPyodide({ indexURL }).then(resolve, reject);
  });
}

async function serve(python, { files = [], ...request }) {
  const opensOrAdds = !["try", "ruling"].includes(request.ask);
  const isWiki = request.ask === "wiki";
  const key = isWiki ? JSON.stringify([request.wiki, request.page]) : opensOrAdds && openKey;
  const given = files.map(({ name, bytes }) => [name, new Uint8Array(bytes)]);
  for (let conflicts = 0; ; conflicts++) {
    const kept = key ? await shelf.take(key) : { files: [] };
    const result = await run(python, request, given, kept.files);
    if (!opensOrAdds) return result;
    openKey = result.wiki ? key : null;
    if (!openKey) return { ...result, isKept: false };
    const folder = python.bridge.kept();
    const outcome = await shelf.put(key, kept.stamp, folder.toJs());
    folder.destroy();
    if (outcome !== "stale" || conflicts === MOST_CONFLICTS) {
      return { ...result, isKept: outcome === "kept" };
    }
  }
}

// Asks again after each answer that Python wants from the wiki.
async function run({ pyodide, bridge }, request, files, kept) {
  const inPython = [files, kept].map((each) => pyodide.toPy(each));
  const text = JSON.stringify(request, (_, value) => value?.toWellFormed?.() ?? value ?? undefined);
  try {
    for (;;) {
      let { result, error, wanted } = JSON.parse(bridge.ask(text, ...inPython));
      if (error) throw new Failure(error.kind, error.message);
      if (result) return result;
      if (told.stage !== "fetching") tell("fetching");
      while (wanted) {
        const [status, bytes, retryAfter] = await download(wanted);
        const body = pyodide.toPy(bytes);
        wanted = bridge.answer(wanted, status, body, retryAfter);
        body.destroy();
      }
    }
  } finally {
    bridge.forget_answers();
    for (const each of inPython) each.destroy();
  }
}
