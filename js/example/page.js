// You are seat 0 of any game, and the expert thinks for seat 1 in a worker.
import { games, load } from "../lowlands.js";

const YOU = 0;
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const element = (/** @type {string} */ tag, /** @type {object} */ properties) =>
  Object.assign(document.createElement(tag), properties);

/** @type {Worker | undefined} */
let expert;

/** @param {string} name */
function start(name) {
  const state = load(name, { players: 2 }).newState({ seed: Date.now() });
  expert?.terminate();
  const worker = new Worker("worker.js", { type: "module" });
  expert = worker;
  part("log").replaceChildren();

  /** @param {number} move */
  function play(move) {
    const told = state.narrate(move, YOU);
    if (told) part("log").prepend(element("li", { textContent: told }));
    state.apply(move);
    show();
  }

  function show() {
    const mover = state.currentPlayer;
    const button = (/** @type {number} */ move) =>
      element("button", { textContent: state.label(move), onclick: () => play(move) });
    part("question").textContent =
      mover === YOU
        ? `You: ${state.question}`
        : mover < 0
          ? "The game is over"
          : "The expert thinks";
    part("scores").textContent = `Points: ${state.scores().join(" to ")}`;
    part("moves").replaceChildren(...(mover === YOU ? state.legalMoves().map(button) : []));
    part("table").textContent = JSON.stringify(state.view(YOU).toJSON().position, null, 1);
    // The worker is sent only what its seat knows.
    if (mover > YOU) worker.postMessage(state.view(mover).toJSON());
  }

  // The worker's first message says that it has loaded.
  worker.onmessage = ({ data }) => (data === null ? show() : play(data));
}

const choice = /** @type {HTMLSelectElement} */ (part("game"));
choice.append(...games().map((name) => new Option(load(name).title, name)));
choice.onchange = () => start(choice.value);
start(choice.value);
