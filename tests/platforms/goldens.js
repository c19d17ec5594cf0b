// Answers each request of test_goldens.py with a line of JSON. goldens.c does the same.
import { createInterface } from "node:readline";

const { Bot, gameOf } = await import(process.argv[2]);
const hex = (data) => Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("hex");
let game;
let state;

const answers = {
  game(json) {
    game = gameOf(json);
    const { moves, scores, returns } = game.playouts(4096);
    return [moves, scores, returns].map(hex);
  },
  perft: (depth) => Number(game.newState().perft(Number(depth))),
  deal(seed) {
    state = game.newState({ seed: Number(seed), chance: "explicit" });
    return null;
  },
  step(text) {
    const move = Number(text);
    const seats = [...Array(game.players).keys()];
    const views = seats.map((seat) => state.view(seat));
    const facts = [
      [state, ...views].map((position) => String(position.key())),
      views.map((view) => hex(view.observation())),
      move < 0
        ? []
        : [undefined, ...seats].map((seat) => hex(Buffer.from(state.narrate(move, seat)))),
    ];
    if (move >= 0) state.apply(move);
    return facts;
  },
  choose(text) {
    const [, spec, json] = text.match(/(\S+) (.*)/);
    const position = game.stateFromJSON(json);
    return new Bot(spec).choose(position.view(position.currentPlayer));
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [, request, rest] = line.match(/(\S+) (.*)/);
  console.log(JSON.stringify(answers[request](rest)));
}
