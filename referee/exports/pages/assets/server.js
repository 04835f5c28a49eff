// Asking the server, and telling its own "no" from an answer that never came.

const API = `/api/games/${viewer.game.name}`;

// The server said no, and would say it again.
class Refusal extends Error {
  constructor(status, detail) {
    super(status === 401 ? "That key is unknown or revoked." : detail);
    this.status = status;
  }
}

// Aborts after that long, or with `signal`. iOS has AbortSignal.any only from 17.4.
function deadline(seconds, signal) {
  const over = new AbortController(), abort = () => over.abort();
  setTimeout(abort, seconds * 1000);
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  return over.signal;
}

// Anything but a Refusal leaves it unknown whether the request arrived: a cut, a hang, a proxy's page.
async function ask(path, { key, body, headers, seconds = 15, signal } = {}) {
  let reply, answer;
  try {
    reply = await fetch(path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { ...headers, ...(key && { Authorization: `Bearer ${key}` }), ...(body && { "Content-Type": "application/json" }) },
      signal: deadline(seconds, signal),
    });
    answer = await reply.json();
  } catch {
    throw new Error("The server can't be reached.");
  }
  if (reply.ok) return answer;
  const ours = reply.headers.get("Content-Type")?.startsWith("application/problem+json");
  throw ours && reply.status < 500 ? new Refusal(reply.status, answer.detail) : new Error("The server is not answering properly.");
}

// Cut short by whatever makes another try worth while.
function pause(seconds, signal) {
  return new Promise((resume) => {
    const over = deadline(seconds, signal);
    over.aborted ? resume() : over.addEventListener("abort", resume);
  });
}
