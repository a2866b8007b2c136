// The review of one of the player's games.
import { ask, download } from "./api.js";
import { button, find, html, say } from "./dom.js";
import { showReview } from "./review.js";
import { address, go, note } from "./routes.js";
import { attempt, heading } from "./shell.js";

/** @param {string} name @param {AbortSignal} signal */
export async function showReviewOf(name, signal) {
  const review = await ask("GET", `games/${name}/review`, { query: { part: address().get("part") }, signal });
  const place = { review: name, part: String(review.part) };
  const options = review.parts.map((/** @type {string} */ words, /** @type {number} */ at) =>
    html("option", { value: at, selected: at === review.part }, words),
  );
  const parts = html("select", { "aria-label": say("Which attempt") }, ...options);
  parts.onchange = () => go({ review: name, part: parts.value }, { replace: true });
  const save = () => download(`games/${name}/review.html`, `${name}.html`, { query: { part: review.part } });
  heading(
    review.title,
    say("Game review"),
    options.length > 1 && parts,
    button(say("Download"), () => attempt(say("Reviewing the game…"), save), { icon: "save", bare: true }),
  );
  find("main").innerHTML = review.html; // Written by the server's templates, which escape all text.
  const onMove = (/** @type {number} */ index) => note({ ...place, move: String(index + 1) });
  showReview(review.stops, { start: (parseInt(address().get("move") ?? "") || 1) - 1, onMove, signal });
  // Its mistakes join the drill meanwhile. If that fails, it is tried again under My progress.
  const kept = (/** @type {{puzzles: number}} */ { puzzles }) =>
    puzzles &&
    find("#summary").after(
      html("p", { class: "faint" }, say("Mistakes that will come back as puzzles: {count}.", { count: puzzles })),
    );
  ask("POST", "progress/games", { query: { game: name }, signal }).then(kept, () => {});
}
