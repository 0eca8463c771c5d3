// Loading a FEN, a PGN or a link: pasted, from a file, or from the address bar.

import * as api from "../api.js";
import { button, capitalised, element, find, html, input, isEditing, messageOf } from "../dom.js";
import { pgnContext } from "../game/designs.js";
import { isLink, openLink } from "../game/link.js";
import { openLoaded, openPosition } from "../game/opening.js";
import { warn } from "../notice.js";
import { Dialog } from "./dialog.js";
import { gameRow } from "./game-row.js";

/** @import { Session } from "../game/session.js" */

/** @param {string} text */
const looksLikeFen = (text) => /^[^\s[{;]*\/[^\n]*$/.test(text);

export class Load {
  #dialog = new Dialog("load");
  #field = find("load-text", HTMLTextAreaElement);
  #session;
  #menu;

  /**
   * @param {Session} session
   * @param {api.Menu} menu
   */
  constructor(session, menu) {
    this.#session = session;
    this.#menu = menu;
    const picker = input("load-file");
    button("show-load").onclick = () => this.#open("");
    button("load-go").onclick = () => this.#loadText().catch(this.#dialog.say);
    button("load-choose").onclick = () => picker.click();
    picker.onchange = async () => {
      if (picker.files?.[0]) await this.#loadPgn(picker.files[0]).catch(this.#dialog.say);
      picker.value = "";
    };
    addEventListener("paste", (event) => {
      if (isEditing()) return;
      event.preventDefault();
      this.#open(event.clipboardData?.getData("text") ?? "");
      this.#loadText().catch(this.#dialog.say);
    });
    addEventListener("hashchange", () => void this.followAddress());
  }

  /** Opens the link in the address bar, and takes it out so that a reload keeps later moves. */
  async followAddress() {
    const link = location.href;
    if (!isLink(link)) return;
    try {
      await openLink(this.#session, link, this.#menu.maxBytes);
      history.replaceState(null, "", location.pathname);
    } catch (error) {
      warn(`The link cannot be opened. ${capitalised(messageOf(error))}`);
    }
  }

  /** @param {string} text */
  #open(text) {
    this.#field.value = text;
    element("load-games").replaceChildren();
    this.#dialog.open();
  }

  async #loadText() {
    const text = this.#field.value.trim();
    // A PGN's own settings are that game's alone, so `rules` is left behind.
    const { variant, definition } = this.#session.state.game;
    if (isLink(text)) await openLink(this.#session, text, this.#menu.maxBytes);
    else if (looksLikeFen(text)) await openPosition(this.#session, { variant, definition }, text);
    else return this.#loadPgn(new Blob([text]));
    this.#dialog.close();
  }

  /**
   * Loads the only game, or lists them all to choose from.
   * @param {Blob} file
   */
  async #loadPgn(file) {
    const { maxBytes } = this.#menu;
    const context = pgnContext(this.#menu, this.#session.state.game);
    element("load-games").replaceChildren();
    if (new Blob([JSON.stringify(context), file]).size >= maxBytes) {
      throw new Error(`The PGN is larger than ${maxBytes / 2 ** 20} MiB.`);
    }
    const load = async (/** @type {number} */ number) => {
      await openLoaded(this.#session, await api.openPgn(file, context, number));
      this.#dialog.close();
    };
    const games = await api.listPgn(file, context);
    if (games.length === 1) return load(1);
    const rows = games.map((game, index) => {
      if ("error" in game) return html("li", { className: "warning" }, capitalised(game.error));
      const row = gameRow(game, () => load(index + 1).catch(this.#dialog.say));
      for (const warning of game.warnings) {
        row.append(html("small", { className: "warning" }, capitalised(warning)));
      }
      return html("li", {}, row);
    });
    this.#dialog.say("");
    element("load-games").append(...rows);
  }
}
