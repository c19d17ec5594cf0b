// The JavaScript API, run by test_wasm.py in a project that has installed the package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Bot, CHANCE, gameOf, games, LowlandsError, load, SPECTATOR, UNSEEN } from "lowlands";

// What Python gives for the same calls.
const expected = JSON.parse(readFileSync("expected.json", "utf8"));
const refuses = (call, code, words) =>
  assert.throws(
    call,
    (error) => error instanceof LowlandsError && error.code === code && words.test(error.message),
  );

test("the games are Python's", () => assert.deepEqual(games(), Object.keys(expected)));

for (const [name, python] of Object.entries(expected)) {
  const game = load(name, { players: 2 });

  test(`${name}: a position has Python's words, data and bytes`, () => {
    const state = game.newState({ seed: 2n ** 64n - 1n });
    const [move] = state.legalMoves();
    assert.deepEqual(state.toJSON(), python.state);
    assert.deepEqual([state.prompt, state.question, state.label(move)], python.words);
    assert.deepEqual(game.moveInfo(game.moveName(move)), python.info);
    assert.deepEqual(state.eventInfo(move, 1), python.events);
    assert.deepEqual(state.scoreSheet(), python.sheet);
    assert.deepEqual([...state.toBytes()], python.bytes);
    assert.equal(game.stateFromBytes(state.toBytes()).key(), state.key());
    assert.notEqual(state.child(move).key(), state.key());
  });

  test(`${name}: turns and the expert are Python's`, () => {
    const state = gameOf(python.state).stateFromJSON(python.state);
    const turns = state.expandTurn({ limit: 3000 });
    assert.deepEqual([turns.lines, turns.complete], python.turns);
    assert.equal(String(turns.state(0).key()), python.first_result);
    assert.deepEqual(state.expandTurn({ moves: turns.lines[0] }).lines[0], turns.lines[0]);
    const result = new Bot("expert:level=1", { seed: 3 }).search(state.view(state.currentPlayer));
    assert.deepEqual(result.turns[0], python.best);
  });

  test(`${name}: a state of release 1.0.0 keeps its rules`, () => {
    const { saved, bytes } = python.released;
    const state = load(name, { players: saved.players }).stateFromBytes(Uint8Array.from(bytes));
    assert.equal(state.game.rulesVersion, 1);
    assert.deepEqual(state.toJSON().generator, saved.generator);
  });

  test(`${name}: a spectator follows a whole game`, () => {
    const state = game.newState({ chance: "explicit" });
    const random = new Bot("random");
    let view = state.view(SPECTATOR);
    while (!state.isTerminal) {
      const mover = state.currentPlayer;
      const move =
        mover === CHANCE ? state.chanceOutcomes()[0].move : random.choose(state.view(mover));
      view = view.child(view.possibleMoves().includes(move) ? move : UNSEEN);
      state.apply(move);
    }
    assert.deepEqual(
      game.viewFromJSON(JSON.stringify(view)).toJSON(),
      state.view(SPECTATOR).toJSON(),
    );
  });
}

test("a set of one's own", () => {
  const components = load("rising-tide").components();
  components.roles[0].name = "Dijkgraaf é🐑";
  assert.equal(load("rising-tide", { components }).components().roles[0].name, "Dijkgraaf é🐑");
  refuses(
    () => load("rising-tide", { components: { roles: [] } }),
    "bad_components",
    /map: missing/,
  );
});

test("a cancelled search gives its best so far, and a callback's error passes through", () => {
  const view = load("lowlands").newState().view(0);
  const bot = new Bot("ismcts:seconds=3600");
  assert.ok(bot.search(view, { cancel: () => true }).iterations > 0);
  assert.throws(() => bot.search(view, { cancel: () => null.gone }), TypeError);
});

test("bad input is named and changes nothing", () => {
  const game = load("lowlands");
  const state = game.newState();
  const before = state.key();
  refuses(() => load("chess"), "bad_argument", /chess/);
  refuses(() => load("lowlands", { players: 9 }), "bad_argument", /players/);
  refuses(() => game.newState({ seed: -1 }), "bad_argument", /seed/);
  refuses(() => game.newState({ chance: "luck" }), "bad_argument", /chance/);
  refuses(() => game.playouts(2 ** 30), "out_of_memory", /memory/);
  refuses(() => game.stateFromJSON("{"), "invalid_state", /JSON/);
  refuses(() => game.stateFromBytes([1]), "bad_argument", /Uint8Array/);
  refuses(() => state.apply(2 ** 32), "bad_argument", /whole number/);
  refuses(() => state.apply("pass\0"), "bad_argument", /zero/);
  refuses(() => state.apply("pass"), "illegal_move", /not legal/);
  refuses(() => state.expandTurn({ moves: [-1] }), "illegal_move", /no move/);
  refuses(() => new Bot().choose(state), "bad_argument", /takes a View/);
  refuses(() => new Bot().choose(state.view(1)), "bad_argument", /not to move/);
  refuses(() => new Bot("expert:weights=a.weights"), "bad_argument", /a\.weights/);
  assert.equal(state.key(), before);
  state.free();
  state.free();
  refuses(() => state.legalMoves(), "bad_argument", /freed/);
});
