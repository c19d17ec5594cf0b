// Words from the record are only ever added as text nodes.
const byId = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const game = await new Response(unpacked).json();

const LAST = game.turns.length - 1;
const PLOT = { left: 30, right: 352, top: 8, bottom: 132 };
// The dashes tell the lines apart without colour.
const DASHES = ["", "7 3", "3 2", "9 2 2 2", "12 5"];
const columns = game.shared ? ["The team"] : game.names;
let current = 0;
let timer = null;

function html(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS(byId("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function seatLine(seat, points) {
  const dashes = DASHES[seat % DASHES.length];
  const pen = { stroke: game.colours[seat], "stroke-width": 2, "stroke-dasharray": dashes };
  return svg("polyline", { points, fill: "none", "stroke-linejoin": "round", ...pen });
}

const xOf = (turn) => PLOT.left + ((PLOT.right - PLOT.left) * turn) / Math.max(LAST, 1);

function drawChart() {
  const scores = game.turns.flatMap((turn) => turn.scores);
  const [least, most] = [Math.min(0, ...scores), Math.max(1, ...scores)];
  const rough = Math.max((most - least) / 5, 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((factor) => unit * factor >= rough);
  const [low, high] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
  const yOf = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (score - low)) / (high - low);
  const label = (x, y, anchor, text) =>
    svg("text", { x, y, "text-anchor": anchor, fill: "var(--muted)" }, text);
  const chart = byId("chart");
  for (let score = low; score <= high; score += step) {
    const y = yOf(score);
    chart.append(svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y, stroke: "var(--rule)" }));
    chart.append(label(PLOT.left - 5, y + 3, "end", score));
  }
  chart.append(label(PLOT.left, 146, "start", "setup"), label(PLOT.right, 146, "end", `turn ${LAST}`));
  columns.forEach((_, seat) => {
    const points = game.turns.map((turn, at) => `${xOf(at)},${yOf(turn.scores[seat])}`);
    chart.append(seatLine(seat, points.join(" ")));
  });
  chart.append(svg("line", { id: "cursor", y1: PLOT.top, y2: PLOT.bottom, stroke: "var(--ink)" }));
}

function drawPad(turn) {
  const heads = columns.map((name, seat) => {
    const key = svg("svg", { width: 30, height: 8 }, seatLine(seat, "0,4 30,4"));
    const note = game.shared || name === `seat ${seat}` ? "" : `seat ${seat}`;
    return Object.assign(html("th", name, html("small", note), key), { title: name });
  });
  const rows = turn.pad.map((row) =>
    html("tr", ...row.slice(0, columns.length + 1).map((cell) => html("td", cell))),
  );
  byId("pad").replaceChildren(html("tr", html("th"), ...heads), ...rows);
}

function drawPicture(turn) {
  const text = turn.picture.map((run) => game.pieces.slice(...run).join("")).join("");
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  // A tall picture scrolls, rather than shrink until its words cannot be read.
  picture.setAttribute("style", `--readable: ${0.66 * picture.viewBox.baseVal.height}px`);
  picture.setAttribute("preserveAspectRatio", "xMidYMin meet");
  byId("picture").replaceChildren(picture);
}

function show(wanted) {
  current = Math.max(0, Math.min(LAST, wanted));
  const turn = game.turns[current];
  const from = current > 0 ? game.turns[current - 1].move + 1 : 0;
  const moves = from === turn.move ? `Move ${from}` : `Moves ${from} to ${turn.move}`;
  byId("heading").textContent = current > 0 ? moves : "The setup";
  byId("place").textContent = current > 0 ? `Turn ${current} of ${LAST}` : "Setup";
  byId("verdict").textContent = current === LAST ? game.verdict : "";
  byId("log").replaceChildren(...turn.log.map((line) => html("li", line)));
  byId("slider").value = current;
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, xOf(current));
  for (const id of ["first", "previous"]) byId(id).ariaDisabled = current === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = current === LAST;
  drawPad(turn);
  drawPicture(turn);
  dispatchEvent(new Event("turn"));
  if (current === LAST) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

// A turn that the reader chose is kept in the address, so that it can be linked to.
function go(turn) {
  pause();
  show(turn);
  location.replace(`#${current}`);
}

function goToClick(chart, event) {
  const toChart = chart.getScreenCTM().inverse();
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart);
  go(Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * LAST));
}

function togglePlay() {
  if (timer !== null) return go(current);
  timer = setInterval(() => show(current + 1), 1200);
  byId("play").textContent = "Pause";
  show(current === LAST ? 0 : current + 1);
}

const actions = {
  first: () => go(0),
  previous: () => go(current - 1),
  play: togglePlay,
  next: () => go(current + 1),
  last: () => go(LAST),
};
const KEYS = { Home: "first", ArrowLeft: "previous", " ": "play", ArrowRight: "next", End: "last" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!KEYS[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
});
const linkedTurn = () => Number.parseInt(location.hash.slice(1), 10) || 0;
addEventListener("hashchange", () => linkedTurn() === current || go(linkedTurn()));
byId("slider").addEventListener("input", (event) => go(event.target.valueAsNumber));
byId("picture").addEventListener("click", () => byId("picture").classList.toggle("wide"));
byId("chart").addEventListener("click", (event) => goToClick(byId("chart"), event));

byId("title").textContent = game.title + (game.viewer === null ? "" : `, as ${game.viewer} saw it`);
byId("slider").max = LAST;
drawChart();
show(linkedTurn());
