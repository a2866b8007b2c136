const byId = (id) => document.getElementById(id);
const rows = [...byId("moves").children];
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const COURT = { J: "♞", Q: "♛", K: "♚" };
const AS_TEXT = "\uFE0E"; // Keeps phones from drawing a suit as an emoji.
let current = 0;
let aside = null; // The step of the better line on show, if any.

function element(className, parent) {
  const made = document.createElement("div");
  made.className = className;
  parent.append(made);
  return made;
}

function drawCard(pile, name, frame) {
  const card = element(name ? "card" : "card back", pile);
  if (!name) {
    card.setAttribute("aria-label", labels.face_down);
    return card;
  }
  card.textContent = name + AS_TEXT;
  card.dataset.sign = (COURT[name[0]] || name.at(-1)) + AS_TEXT;
  card.classList.toggle("red", "♦♥".includes(name.at(-1)));
  card.classList.toggle("court", name[0] in COURT);
  card.classList.toggle("marked", name === frame.marked);
  return card;
}

function drawBoard(frame) {
  const board = byId("board");
  board.replaceChildren();
  const stock = element("pile", board);
  stock.dataset.sign = "↻";
  stock.classList.toggle("marked", frame.marked === "stock");
  if (frame.stock) drawCard(stock, "", frame).dataset.sign = frame.stock;
  const waste = element("pile", board);
  frame.waste.forEach((name, place) => (drawCard(waste, name, frame).style.left = `${place * 7}cqw`));
  element("pile bare", board);
  [..."♣♦♥♠"].forEach((suit, place) => {
    const home = element("pile", board);
    home.dataset.sign = suit + AS_TEXT;
    if (frame.homes[place]) drawCard(home, RANKS[frame.homes[place] - 1] + suit, frame);
  });
  frame.columns.forEach((names, place) => {
    let last = element("pile column", board);
    const column = last;
    const backs = names.filter((name) => !name).length;
    const spread = Math.min(4.6, (37 - 1.6 * backs) / Math.max(names.length - backs - 1, 1));
    names.forEach((name, depth) => {
      last = drawCard(column, name, frame);
      last.style.top = `${1.6 * Math.min(depth, backs) + spread * Math.max(depth - backs, 0)}cqw`;
    });
    last.classList.toggle("target", frame.target === place + 1);
  });
}

function render() {
  const better = frames[current].better;
  const row = rows[current];
  drawBoard(aside === null ? frames[current] : better[aside]);
  byId("board").classList.toggle("aside", aside !== null);
  if (aside === null) byId("now").replaceChildren(...row.cloneNode(true).childNodes);
  else byId("now").textContent = `${labels.better} ${aside + 1}/${better.length}: ${better[aside].words}`;
  byId("better").disabled = !better.length;
  byId("better").textContent = aside === null ? labels.better : labels.game;
  byId("chance").textContent = row.dataset.chance;
  const x = `${(100 * current) / Math.max(frames.length - 1, 1)}%`;
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, x);
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "step");
  byId("moves").scrollTop = row.offsetTop - byId("moves").clientHeight / 3;
}

const clamp = (value, count) => Math.min(Math.max(value, 0), count - 1);

function go(index) {
  current = clamp(index, frames.length);
  aside = null;
  render();
}

function step(by) {
  if (aside === null) return go(current + by);
  aside = clamp(aside + by, frames[current].better.length);
  render();
}

const poor = rows.flatMap((row, index) => (row.classList.contains("poor") ? [index] : []));
const actions = {
  first: () => go(0),
  back: () => step(-1),
  forward: () => step(1),
  last: () => go(frames.length),
  mistake: () => go(poor.find((index) => index > current) ?? poor[0] ?? current),
  better: () => {
    aside = aside === null && frames[current].better.length ? 0 : null;
    render();
  },
};
const KEYS = { home: "first", arrowleft: "back", arrowright: "forward", end: "last", m: "mistake", b: "better" };

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("mistake").disabled = !poor.length;
document.onkeydown = (event) => {
  const action = actions[KEYS[event.key.toLowerCase()]];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
document.onclick = (event) => {
  const link = event.target.closest("[data-go]");
  const chart = event.target.closest("#chart")?.getBoundingClientRect();
  if (link) go(Number(link.dataset.go));
  else if (chart) go(Math.round(((event.clientX - chart.left) / chart.width) * (frames.length - 1)));
};
// An address that ends in #12 opens at move 12.
go((parseInt(location.hash.slice(1), 10) || 1) - 1);
