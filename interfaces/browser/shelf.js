// The folders that the browser keeps, one for each page of a wiki. Each is replaced whole, so a
// run that is cancelled leaves it as it was.

const STORE = "folders";
const PATIENCE_MS = 5000; // A browser that blocks storage may never answer.

const unstored = new Map(); // By key, the folders that storage has refused.

// Returns its `files`, and the `stamp` that storage has for it.
export async function take(key) {
  const stored = await transact("readonly", (store) => store.get(key)).catch(() => undefined);
  const held = unstored.get(key);
  if (held && (!stored || held.stamp === stored.stamp)) return held;
  return { stamp: stored?.stamp, files: stored?.files ?? [] };
}

// Returns "kept", "unstored", or "stale" if another tab has put its own since that stamp.
export async function put(key, stamp, files) {
  let isStale = false;
  try {
    await transact("readwrite", (store) => {
      const reading = store.get(key);
      reading.onsuccess = () => {
        isStale = Boolean(reading.result) && reading.result.stamp !== stamp;
        if (!isStale) store.put({ stamp: Math.random(), files }, key);
      };
      return reading;
    });
  } catch {
    unstored.set(key, { stamp, files });
    return "unstored";
  }
  if (!isStale) unstored.delete(key);
  return isStale ? "stale" : "kept";
}

async function transact(mode, work) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("boardgamia", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
    setTimeout(reject, PATIENCE_MS);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = work(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  }).finally(() => database.close());
}
