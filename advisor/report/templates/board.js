// Draws one frame of a game. Lengths are in cqw, hundredths of the board's width.
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const AS_TEXT = "\uFE0E"; // Keeps phones from drawing a suit as an emoji.
const BACK_STEP = 1.3; // How much shows of a face-down card,
const FACE_STEP = 5; // and of a face-up one: enough for its label.
const FAN_STEP = 8;

function element(className, parent, tag = "div") {
  const made = document.createElement(tag);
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
  element("label", card, "span").textContent = name + AS_TEXT;
  card.dataset.name = name;
  card.dataset.sign = name.at(-1) + AS_TEXT;
  card.classList.toggle("red", "♦♥".includes(name.at(-1)));
  card.classList.toggle("marked", name === frame.marked);
  return card;
}

function depthOf(names, place) {
  const backs = names.filter((name) => !name).length;
  return BACK_STEP * Math.min(place, backs) + FACE_STEP * Math.max(place - backs, 0);
}

// The board is as tall as the longest column of any frame, so it neither cuts a card nor changes size.
function fitBoard(board, allFrames) {
  const depths = allFrames.flatMap((frame) => frame.columns.map((names) => depthOf(names, names.length - 1)));
  board.style.setProperty("--depth", `${depths.reduce((most, depth) => Math.max(most, depth), 0)}cqw`);
}

function drawBoard(board, frame) {
  board.replaceChildren();
  const stock = element("pile", board);
  stock.dataset.sign = "↻";
  stock.dataset.name = "stock";
  stock.classList.toggle("marked", frame.marked === "stock");
  if (frame.stock) drawCard(stock, "", frame).dataset.sign = frame.stock;
  const waste = element("pile waste", board);
  frame.waste.forEach((name, place) => (drawCard(waste, name, frame).style.left = `${place * FAN_STEP}cqw`));
  element("pile bare", board);
  [..."♣♦♥♠"].forEach((suit, place) => {
    const home = element("pile", board);
    home.dataset.sign = suit + AS_TEXT;
    if (frame.homes[place]) drawCard(home, RANKS[frame.homes[place] - 1] + suit, frame);
  });
  frame.columns.forEach((_, place) => (element("column-number", board).textContent = place + 1));
  frame.columns.forEach((names, place) => {
    let last = element("pile column", board);
    const column = last;
    names.forEach((name, depth) => {
      last = drawCard(column, name, frame);
      last.style.top = `${depthOf(names, depth)}cqw`;
    });
    last.classList.toggle("target", frame.target === place + 1);
  });
}
