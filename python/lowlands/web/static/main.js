// Shows the page that the address names: #/PAGE/ARGUMENT/...

import { Refusal } from "./api.js";
import { bar, capitalised, fill, h, toast } from "./dom.js";

/**
 * A page's module has a `show`. The signal aborts when the user leaves the page.
 * @typedef {(root: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>} Show
 * @type {Record<string, () => Promise<{show: Show}>>}
 */
const PAGES = {
  home: () => import("./home.js"),
  play: () => import("./play.js"),
  review: () => import("./review.js"),
  box: () => import("./box/page.js"),
};

let leaving = new AbortController();

async function navigate() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const root = h("div", { id: "page" });
  document.getElementById("page")?.replaceWith(root);
  try {
    const [name, ...parts] = location.hash.split("/").slice(1).map(decodeURIComponent);
    const { show } = await PAGES[Object.hasOwn(PAGES, name) ? name : "home"]();
    await show(root, signal, ...parts);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    const back = h("a", { class: "button", href: "#/" }, "Back to the games");
    const words = h("p", { class: "fault" }, capitalised(error.message));
    fill(root, bar(""), h("main", { class: "notice card stack" }, words, back));
  }
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) toast(event.reason.message);
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError")
    event.preventDefault();
});
addEventListener("hashchange", navigate);
navigate();
