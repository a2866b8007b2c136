// The house rules: one set for games played here, and one for games that are followed.
import { html, say } from "./dom.js";
import { keep, setting } from "./settings.js";
import { openDialog, option, segments } from "./shell.js";

/** @typedef {{draw: number | null, redeals: number | null, takeback: boolean, goal: string}} House */

/** @param {"play" | "follow"} use @returns {House} */
export function houseRules(use) {
  return setting(use, { draw: use === "play" ? 3 : null, redeals: null, takeback: true, goal: "win" });
}

/** @param {"play" | "follow"} use */
export function houseControls(use) {
  /** @param {keyof House} rule @param {string} label @param {[unknown, string][]} options */
  const control = (rule, label, options) =>
    segments(label, options, houseRules(use)[rule], (value) => {
      keep(use, { ...houseRules(use), [rule]: value });
      redeals.hidden = houseRules(use).goal === "vegas";
      if (redeals.hidden)
        /** @type {HTMLElement} */ (redeals.querySelector("[aria-pressed=false]:first-child"))?.click();
    });
  /** @type {[unknown, string][]} */
  const unsure = use === "follow" ? [[null, say("Not sure")]] : [];
  const redeals = control("redeals", say("Redeals"), [
    [null, say("No limit")],
    [2, "2"],
    [1, "1"],
    [0, "0"],
  ]);
  redeals.hidden = houseRules(use).goal === "vegas"; // Vegas has its own limit.
  return {
    draw: control("draw", say("Cards to a draw"), [[1, "1"], [3, "3"], ...unsure]),
    others: [
      control("goal", say("Play for"), [
        ["win", say("The win")],
        ["score", say("Cards home")],
        ["vegas", say("Vegas")],
      ]),
      redeals,
      control("takeback", say("Cards may leave a foundation"), [
        [true, say("Yes")],
        [false, say("No")],
      ]),
    ],
  };
}

export function askFollowedRules() {
  const { draw, others } = houseControls("follow");
  const note = html("p", { class: "faint" }, say("These are for the next game that you follow."));
  openDialog(
    say("My game's rules"),
    draw,
    ...others,
    note,
    option(say("Done"), () => {}, { class: "primary" }),
  );
}
