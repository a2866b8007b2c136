// The player's progress.
/** @import {Progress} from "./types.js" */
import { ask, download } from "./api.js";
import { button, fill, find, html, refill, say, svg } from "./dom.js";
import { go } from "./routes.js";
import { attempt, complain, heading, openDialog, option } from "./shell.js";

/** @param {Progress} progress */
function gamesTable({ groups }) {
  const titles = [say("Games"), say("Won"), say("Points lost a game")].map((title) =>
    html("th", { scope: "col" }, title),
  );
  const rows = groups.map(({ title, games, wins, loss_words }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, title),
      ...[games, wins, loss_words].map((cell) => html("td", {}, String(cell))),
    ),
  );
  return html("table", {}, html("tr", {}, html("td"), ...titles), ...rows);
}

/** @param {Progress} progress */
function chart({ chart: losses, games_to_a_point: each }) {
  const [title, most] = [say("Points lost on your own, oldest first"), Math.max(...losses, 1)];
  const bars = losses.map((loss, at) => {
    const height = Math.max((100 * loss) / most, 1);
    return svg("rect", { x: at + 0.1, width: 0.8, y: 100 - height, height }, svg("title", {}, String(loss)));
  });
  const looks = { viewBox: `0 0 ${Math.max(losses.length, 12)} 100`, preserveAspectRatio: "none", class: "bars" };
  const axis = html("div", { class: "axis" }, html("span", {}, most.toFixed(0)), html("span", {}, "0"));
  return [
    html("h2", {}, title),
    html(
      "div",
      { id: "plot" },
      axis,
      svg("svg", { ...looks, role: "img", "aria-label": `${title}: ${losses.join(", ")}` }, ...bars),
    ),
    each > 1 && html("p", { class: "faint" }, say("Each bar is {count} games.", { count: each })),
  ];
}

function askToErase() {
  const erase = async () => {
    await ask("DELETE", "progress");
    go({ at: "progress" }, { replace: true });
  };
  openDialog(
    say("Erase all progress?"),
    html("p", {}, say("This cannot be undone."), " ", say("Your saved games stay.")),
    option(say("Erase"), () => attempt(say("Opening…"), erase), { icon: "bin", class: "danger" }),
    option(say("Keep it"), () => {}),
  );
}

/** @param {Progress} progress */
function progressView(progress) {
  const { groups, habits, puzzles, next_tip } = progress;
  const drill = (/** @type {number | null} */ tip) => () => go({ at: "drill", ...(tip && { tip: String(tip) }) });
  const point = say("A point is one win in 100, given up by a decision. Luck plays no part in it.");
  const save = () => attempt(say("Opening…"), () => download("progress/export", "progress.json"));
  return [
    html(
      "div",
      { class: "offer" },
      html("p", {}, progress.next_words),
      button(say("Puzzles"), drill(next_tip), { class: "primary" }),
    ),
    groups.length > 0 && gamesTable(progress),
    groups.length > 0 && html("p", { class: "faint" }, point),
    html("p", { id: "trend" }, progress.trend),
    ...(progress.chart.length > 1 ? chart(progress) : []),
    habits.length > 0 && html("h2", {}, say("The habits that cost most")),
    ...habits.map(({ words, remedy }) => html("div", {}, html("p", {}, words), html("p", { class: "faint" }, remedy))),
    puzzles.length > 0 && html("h2", {}, say("Puzzles solved")),
    ...puzzles.map(({ tip, name, solved, tried }) =>
      html(
        "button",
        { class: "lesson", onclick: drill(tip) },
        html("span", {}, `${tip}. ${name}`),
        `${solved}/${tried}`,
      ),
    ),
    html(
      "div",
      { class: "row" },
      button(say("Download"), save, { icon: "save" }),
      button(say("Erase"), askToErase, { icon: "bin" }),
    ),
  ];
}

/** It shows what is known at once, and again as each new game is taken in. @param {AbortSignal} signal */
export async function showProgress(signal) {
  const [status, figures] = [html("p", { class: "faint", role: "status" }), html("div", { class: "stack" })];
  const show = async () => {
    const { progress, waiting } = await ask("GET", "progress", { signal });
    fill(status, waiting > 0 && say("Reviewing your games: {count} to go…", { count: waiting }));
    refill(figures, ...progressView(progress));
    return waiting;
  };
  let waiting = await show();
  heading(say("My progress"));
  fill(find("main"), html("div", { class: "sheet" }, status, figures));
  const catchUp = async () => {
    for (; waiting > 0; waiting = await show()) await ask("POST", "progress/games", { signal });
  };
  catchUp().catch(complain);
}
