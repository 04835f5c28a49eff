// Reads a wiki's api.php as a stranger would: with no credentials, and following no redirect.

const MAX_REPLY_MB = 32;
const TIMEOUT_SECONDS = 60;
const WAY_ON = "drop a file from the wiki's Special:Export page";

export class Failure extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

// Returns the status, the body and any Retry-After.
export async function download(address) {
  const api = address.split("?")[0];
  try {
    const response = await fetch(`${address}&origin=*`, {
      credentials: "omit",
      redirect: "manual", // A browser won't say where one leads until it has gone there.
      referrerPolicy: "no-referrer",
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    });
    if (response.type === "opaqueredirect") {
      const advice = `open the wiki and use the address that it ends up at, or ${WAY_ON}`;
      throw new Failure("unreachable", `${api} redirects to another address; ${advice}`);
    }
    return [response.status, await body(response, api), response.headers.get("Retry-After") ?? ""];
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure("unreachable", `${api} ${cause(error, api)}`);
  }
}

async function body(response, api) {
  const chunks = [];
  const reader = response.body?.getReader();
  for (let size = 0, chunk; (chunk = (await reader?.read())?.value); chunks.push(chunk)) {
    if ((size += chunk.length) > MAX_REPLY_MB * 2 ** 20) {
      reader.cancel();
      throw new Failure("unreachable", `${api} sent over ${MAX_REPLY_MB} MB at once; ${WAY_ON}`);
    }
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function cause(error, api) {
  if (["TimeoutError", "AbortError"].includes(error.name)) {
    return `took more than ${TIMEOUT_SECONDS} seconds to answer; try again later`;
  }
  if (import.meta.url.startsWith("https:") && /^http:/i.test(api)) {
    return "can't be read from a secure page; try its address with https://";
  }
  if (!navigator.onLine) return "can't be reached, as this device is offline; try again later";
  return "is down, or doesn't let other sites read it; check the address, or try again later";
}
