// The address says which screen is open. It keeps the key too, so that any bookmark works.
import { keep, setting } from "./settings.js";

export const address = () => new URLSearchParams(location.hash.slice(1));

export function key() {
  const given = address().get("key");
  if (given && given !== setting("key", "")) keep("key", given);
  return setting("key", "");
}

/** Changes the address alone. @param {Record<string, string>} place */
export function note(place, isNew = false) {
  history[isNew ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams({ key: key(), ...place })}`);
}

/**
 * A screen that is handed what it needs, as `known`, does not have to ask the server.
 * @param {Record<string, string>} place @param {{known?: unknown, replace?: boolean}} [how]
 */
export function go(place, { known, replace } = {}) {
  note(place, !replace);
  dispatchEvent(new CustomEvent("went", { detail: known }));
}

/** One game takes the place of another, so that Back leads home. @param {import("./types.js").Game} game */
export const goToGame = (game) =>
  go({ game: game.name }, { known: game, replace: address().has("game") || address().has("at") });
