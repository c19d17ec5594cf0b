// Answers each view that it is sent with the expert's move.
import { Bot, gameOf } from "../lowlands.js";

const expert = new Bot("expert:level=1");
/** @type {ReturnType<typeof gameOf> | undefined} */
let game;

self.onmessage = ({ data }) => {
  game ??= gameOf(data);
  postMessage(expert.choose(game.viewFromJSON(data)));
};
postMessage(null);
