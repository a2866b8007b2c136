// Asking the server. Every failure becomes a sentence that says what to do.
import { html, say } from "./dom.js";
import { key } from "./routes.js";

export class Refusal extends Error {
  /** @param {string} words @param {number} status */
  constructor(words, status) {
    super(words);
    this.status = status;
  }
}

/** @typedef {{query?: Record<string, unknown>, body?: object, signal?: AbortSignal}} Details */

/** @param {string} method @param {string} path @param {Details} details */
async function send(method, path, { query = {}, body, signal }) {
  const given = Object.entries({ ...query, lang: document.documentElement.lang }).filter(([, value]) => value != null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const headers = { Authorization: `Bearer ${encodeURIComponent(key())}` };
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  try {
    const reply = await fetch(`api/${path}?${search}`, { method, headers, body: sent, signal });
    const content = await reply.blob();
    if (reply.ok) return content;
    const fault = say("The advisor has met a fault of its own. Your game is saved. Load the page again.");
    throw new Refusal(reply.status < 500 ? JSON.parse(await content.text()).error : fault, reply.status);
  } catch (error) {
    if (error instanceof Refusal || signal?.aborted) throw error;
    throw new Refusal(
      say(
        "The advisor cannot be reached. Check that 'advisor serve' is still running, and that you are on its network. Then try again.",
      ),
      0,
    );
  }
}

/** @param {string} method @param {string} path @param {Details} [details] @returns {Promise<any>} */
export async function ask(method, path, details = {}) {
  const text = await (await send(method, path, details)).text();
  details.signal?.throwIfAborted();
  return text ? JSON.parse(text) : null;
}

/** A plain link could not carry the key. @param {string} path @param {string} name @param {Details} [details] */
export async function download(path, name, details = {}) {
  const href = URL.createObjectURL(await send("GET", path, details));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
