// Choosing a game and a clock.

import { button, element, find, html, input, matches, select } from "../dom.js";
import { keptVariants } from "../game/designs.js";
import { newGame } from "../game/opening.js";
import { Dialog } from "./dialog.js";

/** @import { Menu } from "../api.js" */
/** @import { Choice } from "../game/designs.js" */
/** @import { Session } from "../game/session.js" */

export class NewGame {
  #dialog = new Dialog("new");
  #session;
  #menu;
  /** @type {{title: string, games: Choice[]}[]} */
  #groups = [];
  /** @type {Choice | undefined} */
  #chosen;

  /**
   * @param {Session} session
   * @param {Menu} menu
   */
  constructor(session, menu) {
    this.#session = session;
    this.#menu = menu;
    button("variant").onclick = button("new-game").onclick = () => this.#open();
    button("banner-new").onclick = () => this.#open();
    input("new-search").oninput = () => this.#list();
    select("new-clock").onchange = () => {
      const [minutes, increment] = select("new-clock").value.split("+");
      if (increment)
        [input("new-minutes").value, input("new-increment").value] = [minutes, increment];
      input("new-minutes").disabled = input("new-increment").disabled = minutes === "none";
    };
    for (const id of ["new-minutes", "new-increment"]) {
      input(id).oninput = () => (select("new-clock").value = "other");
    }
    find("new-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    session.listen(() => {
      const { variant, state } = session;
      element("variant-title").textContent = variant.title + (state.game.rules ? " (changed)" : "");
    });
  }

  #open() {
    const { state, variant } = this.#session;
    const kept = keptVariants(this.#menu);
    const { definition } = state.game;
    const [featured, ...others] = this.#menu.groups;
    /** @type {Choice[]} */
    const served = this.#menu.groups.flatMap(({ games }) => games);
    const isShown = (/** @type {Choice} */ { name }) => name === variant.name;
    this.#chosen = (definition ? [...kept, ...served] : served).find(isShown);
    if (!this.#chosen) kept.unshift((this.#chosen = { ...variant, definition }));
    this.#groups = [featured, { title: "Kept in this browser", games: kept }, ...others];
    input("new-search").value = "";
    this.#dialog.open();
    this.#list();
    element("new-games").querySelector(":checked")?.scrollIntoView({ block: "nearest" });
    // On a phone, the search field would bring up a keyboard that hides the list.
    if (matchMedia("(hover)").matches) input("new-search").focus();
  }

  #list() {
    const search = input("new-search").value;
    const fits = (/** @type {Choice} */ game) =>
      matches(search, game.name, game.title, sizeOf(game));
    const groups = this.#groups
      .map(({ title, games }) => ({ title, games: games.filter(fits) }))
      .filter(({ games }) => games.length > 0);
    const found = groups.flatMap(({ games }) => games);
    const isNamed = (/** @type {Choice} */ { name }) => name === search.trim().toLowerCase();
    this.#choose(found.find(isNamed) ?? found.find((game) => game === this.#chosen) ?? found[0]);
    const parts = groups.flatMap(({ title, games }) => [
      html("h3", {}, title),
      ...games.map((game) => this.#option(game)),
    ]);
    const none = html("p", { className: "muted" }, "No game has such a name.");
    element("new-games").replaceChildren(...(parts.length > 0 ? parts : [none]));
  }

  /** @param {Choice} game */
  #option(game) {
    const radio = html("input", { type: "radio", name: "game", value: game.name });
    radio.checked = game === this.#chosen;
    radio.onchange = () => this.#choose(game);
    const ondblclick = () => find("new-form", HTMLFormElement).requestSubmit();
    const [title, size] = [html("span", {}, game.title), html("small", {}, sizeOf(game))];
    return html("label", { ondblclick, title: game.title }, radio, title, size);
  }

  /** @param {Choice | undefined} game */
  #choose(game) {
    this.#chosen = game;
    element("new-description").textContent = game?.description ?? "";
    button("new-start").disabled = !game;
  }

  #start() {
    if (!this.#chosen) return;
    const { name: variant, definition } = this.#chosen;
    const base = Math.round(60 * input("new-minutes").valueAsNumber) * 1000;
    const increment = 1000 * input("new-increment").valueAsNumber;
    const clock = select("new-clock").value === "none" ? null : { base, increment };
    void this.#dialog.closeAfter(newGame(this.#session, { variant, definition }, { clock }));
  }
}

/** @param {Choice} game */
const sizeOf = ({ files, ranks }) => (files ? `${files}x${ranks}` : "");
