// What this browser remembers. A browser that stores nothing still works, until the page is closed.

/** @returns {Record<string, any>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem("advisor") ?? "{}") ?? {};
  } catch {
    return {}; // Storage is turned off.
  }
}

const settings = stored();

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export const setting = (name, otherwise) => settings[name] ?? otherwise;

/** What another tab has kept meanwhile stays. @param {string} name @param {unknown} value */
export function keep(name, value) {
  settings[name] = value;
  try {
    localStorage.setItem("advisor", JSON.stringify({ ...stored(), [name]: value }));
  } catch {
    // Storage is turned off, or full.
  }
}
