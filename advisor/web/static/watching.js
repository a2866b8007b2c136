// Watching a shared window: each picture in which the table has changed and come to rest goes to the server.
/** @import {WatchState} from "./types.js" */
import { Refusal, ask } from "./api.js";
import { fill, find, html, pause, say } from "./dom.js";
import { houseRules } from "./house.js";
import { address, go, goToGame } from "./routes.js";
import { complain, heading } from "./shell.js";

// Milliseconds: between looks; before a table that never rests is sent anyway; and before a puzzle is given up.
const [LOOK_EVERY, RESTLESS, PATIENCE] = [60, 1500, 1500];
const [GLANCE_WIDTH, WIDEST_FRAME, MOST_WAITING] = [480, 2560, 8];
// Shared video is a little noisy. With no table in sight, a clock or a cursor is not worth a new search.
const [LEAST_SHADE, LEAST_PIXELS, LEAST_SHARE] = [20, 6, 0.002];

export const watch = { isOn: false, news: "" };
/** @type {MediaStream | undefined} */
let stream;

/** Browsers share a screen only over HTTPS or from this same computer, and phones not at all. */
export const canWatch = () => Boolean(navigator.mediaDevices?.getDisplayMedia);

/** @param {import("./types.js").Game | null} [game] */
const tell = (game = null) => dispatchEvent(new CustomEvent("watched", { detail: game }));

export function stopWatching() {
  if (!watch.isOn) return;
  stream?.getTracks().forEach((track) => track.stop());
  Object.assign(watch, { isOn: false, news: "" });
  if (address().get("at") === "watch") go({}, { replace: true });
  else tell();
}

/** @param {string} [game] */
export async function startWatching(game) {
  stopWatching();
  const wishes = { video: { displaySurface: "window", frameRate: 20, cursor: "never" }, selfBrowserSurface: "exclude" };
  const shared = await navigator.mediaDevices.getDisplayMedia(wishes).catch(() => undefined);
  if (!shared)
    return complain(
      say(
        "No window was shared. Try again, and choose your game's. A Mac must first allow the browser to record the screen.",
      ),
    );
  [stream, watch.isOn] = [shared, true];
  shared.getVideoTracks()[0].onended = stopWatching;
  const video = Object.assign(html("video"), { srcObject: shared, muted: true });
  if (game) tell();
  else go({ at: "watch" });
  try {
    await video.play();
    await new Watcher(video, () => shared.active, game).run();
  } catch (error) {
    stopWatching();
    complain(error);
  }
}

/** Until a game has been found. @param {AbortSignal} signal */
export function showWatching(signal) {
  if (!watch.isOn) return go({}, { replace: true });
  const words = html("p", { role: "status" }, say("Looking for a game in that window…"));
  heading(say("Watch a window"));
  const promise = html("p", { class: "faint" }, say("Nothing is clicked, and no picture is kept."));
  fill(find("main"), html("div", { class: "sheet" }, words, promise));
  addEventListener("watched", () => watch.news && fill(words, watch.news), { signal });
}

class Watcher {
  glance = html("canvas");
  /** @type {Promise<Blob | null>[]} */ waiting = [];
  /** @type {WatchState | undefined} */ state;
  isMoving = false;

  /** @param {HTMLVideoElement} video @param {() => boolean} isOn @param {string | undefined} game */
  constructor(video, isOn, game) {
    this.video = video;
    this.isOn = isOn;
    this.game = game;
  }

  /** Looking goes on while a picture is read, so that no move is missed. */
  async run() {
    await Promise.all([this.look(), this.sendAll()]);
  }

  /** @param {HTMLCanvasElement} canvas @param {number} widest */
  capture(canvas, widest) {
    const scale = Math.min(widest / this.video.videoWidth, 1);
    [canvas.width, canvas.height] = [this.video.videoWidth * scale, this.video.videoHeight * scale];
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
    context.drawImage(this.video, 0, 0, canvas.width, canvas.height);
    return context;
  }

  /** @param {ImageData} one @param {ImageData | undefined} other */
  differ(one, other) {
    if (one.width !== other?.width || one.height !== other.height) return true;
    const scale = one.width / Math.min(this.video.videoWidth, WIDEST_FRAME);
    const boxes = this.state?.boxes.map((box) => box.map((side) => Math.round(side * scale))) ?? [];
    let changed = 0;
    for (const [left, top, right, bottom] of boxes.length ? boxes : [[0, 0, one.width, one.height]]) {
      for (let y = top; y < Math.min(bottom, one.height); y += 1) {
        for (let x = left; x < Math.min(right, one.width); x += 1) {
          const green = 4 * (y * one.width + x) + 1;
          changed += Number(Math.abs(one.data[green] - other.data[green]) > LEAST_SHADE);
        }
      }
    }
    return changed > (boxes.length ? LEAST_PIXELS : LEAST_SHARE * one.width * one.height);
  }

  async look() {
    let [last, sent] = /** @type {(ImageData | undefined)[]} */ ([]);
    for (let sentAt = performance.now(); this.isOn(); await pause(LOOK_EVERY)) {
      if (!this.video.videoWidth) continue;
      const now = this.capture(this.glance, GLANCE_WIDTH).getImageData(0, 0, this.glance.width, this.glance.height);
      this.isMoving = this.differ(now, last);
      const isDue = !this.isMoving || performance.now() - sentAt > RESTLESS;
      if (!this.differ(now, sent)) sentAt = performance.now();
      else if (isDue && this.waiting.length < MOST_WAITING) {
        const { canvas } = this.capture(html("canvas"), WIDEST_FRAME);
        this.waiting.push(new Promise((resolve) => canvas.toBlob(resolve, "image/png")));
        [sent, sentAt] = [now, performance.now()];
      }
      last = now;
    }
  }

  async sendAll() {
    for (let seenAt = 0; this.isOn(); await pause(LOOK_EVERY / 3)) {
      const frame = await this.waiting.shift();
      if (frame) {
        await this.send("frames", frame);
        seenAt = performance.now();
      } else if (this.state?.is_puzzling && !this.isMoving && performance.now() - seenAt > PATIENCE) {
        await this.send("settle");
      }
    }
  }

  /** @param {string} what @param {Blob} [body] @returns {Promise<void>} */
  async send(what, body) {
    const isNew = !this.state;
    this.state ??= await ask("POST", "watches", { query: { ...houseRules("follow"), game: this.game } });
    try {
      this.state = await ask("POST", `watches/${this.state?.name}/${what}`, { body });
    } catch (error) {
      if (isNew || !(error instanceof Refusal && error.status === 404)) throw error;
      this.state = undefined; // The server has been started again.
      return this.send(what, body);
    }
    const { game, news } = /** @type {WatchState} */ (this.state);
    if (!this.isOn() || !(game || news)) return;
    [watch.news, this.game] = [news, game?.name ?? this.game];
    if (game && game.name !== address().get("game")) goToGame(game);
    else tell(game);
  }
}
