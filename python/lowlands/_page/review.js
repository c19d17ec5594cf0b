// This follows page.js in one module, and only on a page that has a review.
const { review } = game;
const inPoints = review.measure === "score";
const FLOOR = 102;
const figure = (value, digits = 1) =>
  inPoints ? value.toFixed(digits) : `${(100 * value).toFixed(digits)}%`;
const lossOf = (piece) => figure(piece.loss) + (inPoints ? " points" : "");
const made = (tag, properties, ...children) => Object.assign(html(tag, ...children), properties);
const turnOf = (piece) => game.turns.findIndex((turn) => turn.move >= piece.number);
// A review that was cancelled has no figures for the later turns.
const outlooks = game.turns
  .filter((turn) => review.complete || turn.move <= review.outlooks.at(-1).number)
  .map((turn) => review.outlooks.findLast((outlook) => outlook.number <= turn.move))
  .map((outlook) => (inPoints ? outlook.scores : outlook.win_chances));
const mistakes = review.mistakes.map((number) => review.turns.find((one) => one.number === number));
let variation = null;

function chanceChart() {
  const values = outlooks.flat();
  const low = inPoints ? 10 * Math.floor(Math.min(...values) / 10) : 0;
  const high = inPoints ? 10 * Math.floor(Math.max(...values) / 10) + 10 : 1;
  const yOf = (value) => FLOOR - ((FLOOR - PLOT.top) * (value - low)) / (high - low);
  const name = inPoints ? "The expected final score by turn" : "The win chances by turn";
  const chart = svg("svg", { id: "chances", viewBox: "0 0 360 108", role: "img", "aria-label": name });
  for (const value of [low, (low + high) / 2, high]) {
    const y = yOf(value);
    const place = { x: PLOT.left - 3, y: y + 3, "text-anchor": "end", fill: "var(--muted)" };
    chart.append(svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y, stroke: "var(--rule)" }));
    chart.append(svg("text", place, figure(value, 0)));
  }
  columns.forEach((_, seat) => {
    chart.append(seatLine(seat, outlooks.map((row, at) => `${xOf(at)},${yOf(row[seat])}`).join(" ")));
  });
  for (const piece of mistakes.filter((one) => turnOf(one) < outlooks.length)) {
    const at = turnOf(piece);
    const centre = { cx: xOf(at), cy: yOf(outlooks[at][piece.seat]) };
    chart.append(svg("circle", { ...centre, r: 3, fill: "var(--card)", stroke: "var(--ink)" }));
  }
  chart.append(svg("line", { id: "now", y1: PLOT.top, y2: FLOOR, stroke: "var(--ink)" }));
  chart.addEventListener("click", (event) => goToClick(chart, event));
  return chart;
}

function drawLosses() {
  const rows = game.names.map((name, seat) => {
    const key = svg("svg", { width: 24, height: 8 }, seatLine(game.shared ? 0 : seat, "0,4 24,4"));
    const [now, mean] = [outlooks[current]?.[seat] ?? null, review.mean_losses[seat]];
    const cells = [now === null ? "" : figure(now), mean === null ? "" : figure(mean, 2)];
    return html("tr", made("td", { title: name }, key, name), ...cells.map((cell) => html("td", cell)));
  });
  const heads = ["", "now", "mean loss"].map((head) => html("th", head));
  byId("losses").replaceChildren(html("tr", ...heads), ...rows);
}

function mistakeButton(piece) {
  const words = html("span", `Move ${piece.number}, ${game.names[piece.seat]}`);
  const button = html("button", words, html("b", `\u2212${lossOf(piece)}`));
  button.addEventListener("click", () => {
    go(turnOf(piece));
    byId(`better-${piece.number}`).parentElement.scrollIntoView({ block: "nearest" });
  });
  return button;
}

function toggleVariation(piece) {
  pause();
  variation = variation === piece ? null : piece;
  drawPicture(variation?.better ?? game.turns[current]);
  for (const button of byId("judged").querySelectorAll("button")) {
    button.ariaPressed = button.id === `better-${variation?.number}`;
  }
  if (variation !== null) {
    const words = `Not played: the board after the better turn from move ${piece.number}`;
    byId("picture").prepend(made("p", { id: "variation" }, words));
  }
  byId("picture").scrollIntoView({ block: "nearest" });
}

function judgement(piece) {
  const last = piece.number + piece.line.length - 1;
  const moves = last > piece.number ? `moves ${piece.number} to ${last}` : `move ${last}`;
  const [played, best] = [piece[review.measure], piece[`best_${review.measure}`]];
  const lost = `lost ${lossOf(piece)}, ${figure(played)} against ${figure(best)}`;
  const verdict = piece.forced ? "forced" : piece.loss > 0 ? lost : "the best found";
  const item = html("li", `${game.names[piece.seat]}, ${moves}: ${verdict}`);
  if (!piece.better) return item;
  const id = `better-${piece.number}`;
  const button = made("button", { id, ariaPressed: false }, "Show the better turn");
  button.addEventListener("click", () => toggleVariation(piece));
  item.className = "mistake";
  item.append(html("p", html("b", "Better: "), piece.better.log.join(". ")), button);
  return item;
}

function showReview() {
  variation = null;
  const pieces = review.turns.filter((piece) => turnOf(piece) === current);
  // An interrupted turn can have many forced pieces, which would bury its choices.
  const choices = pieces.filter((piece) => !piece.forced);
  byId("judged").replaceChildren(...(choices.length ? choices : pieces.slice(0, 1)).map(judgement));
  for (const end of ["x1", "x2"]) byId("now").setAttribute(end, xOf(current));
  mistakes.forEach((piece, at) => {
    byId("mistakes").children[at].ariaCurrent = turnOf(piece) === current;
  });
  drawLosses();
}

byId("story").before(
  made(
    "section",
    { id: "review" },
    html("h2", inPoints ? "Expected final score" : "Win chances"),
    chanceChart(),
    made("table", { id: "losses" }),
    html("h2", mistakes.length ? "The worst mistakes" : "No mistakes were found"),
    made("div", { id: "mistakes" }, ...mistakes.map(mistakeButton)),
  ),
);
byId("log").before(made("ul", { id: "judged" }));
addEventListener("turn", showReview);
showReview();
