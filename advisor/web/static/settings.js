// What this browser remembers. A browser that stores nothing still works, until the page is closed.

/** @type {Record<string, any>} */
let settings = {};
try {
  settings = JSON.parse(localStorage.getItem("advisor") ?? "{}") ?? {};
} catch {
  // Storage is turned off.
}

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export const setting = (name, otherwise) => settings[name] ?? otherwise;

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  settings[name] = value;
  try {
    localStorage.setItem("advisor", JSON.stringify(settings));
  } catch {
    // Storage is turned off, or full.
  }
}
