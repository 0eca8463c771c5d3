// The buttons and menus that act on the game at once, and the panel's tabs.

import { button, element, select } from "../dom.js";
import { opponentOf } from "../game/session.js";
import { lineFrom } from "../game/tree.js";
import { notifyError } from "../notice.js";

/** @import { Menu } from "../api.js" */
/** @import { Session } from "../game/session.js" */

const TABS = ["moves", "review", "rules"];

/**
 * @param {Session} session
 * @param {Menu} menu
 */
export function connectControls(session, menu) {
  const [side, level] = [select("side"), select("level")];
  level.append(
    ...menu.levels.map((name, index) => new Option(`${index + 1} · ${name}`, `${index + 1}`)),
  );
  side.onchange = () => {
    const flipped = side.value === "black" || (side.value !== "white" && session.state.flipped);
    Object.assign(session.state, { side: side.value, flipped });
    session.goOn();
  };
  level.onchange = () => session.update({ level: Number(level.value) });
  button("resign").onclick = () =>
    session.finish(opponentOf(session.isPersons("white") ? "white" : "black"), "resignation");
  const pass = () => session.view.legal.find(({ slides }) => slides.length === 0);
  button("pass").onclick = () => session.play(pass()?.text ?? "").catch(notifyError);
  button("flip").onclick = () => session.update({ flipped: !session.state.flipped });
  button("take-back").onclick = () => session.takeBack();
  button("first").onclick = () => session.go(() => session.tree.root);
  button("previous").onclick = () => session.go((node) => node.parent);
  button("next").onclick = () => session.go((node) => node.children.at(0));
  button("last").onclick = () => session.go((node) => lineFrom(node).at(-1));
  for (const tab of TABS) button(`show-${tab}`).onclick = () => showTab(tab);
  showTab(TABS[0]);
  connectFoldedMenu();

  session.listen(() => {
    const { state, node, tree } = session;
    side.value = state.side;
    level.value = String(state.level);
    level.disabled = state.side === "both";
    const isPlaying = state.own && ["white", "black"].includes(state.side) && !session.result;
    button("resign").disabled = !isPlaying || tree.end === tree.root;
    button("pass").hidden = !session.mayMove || !pass();
    button("first").disabled = button("previous").disabled = !node.parent;
    button("last").disabled = button("next").disabled = node.children.length === 0;
    button("take-back").disabled = !session.moveToTakeBack;
  });
}

/** @param {string} shown */
export function showTab(shown) {
  for (const tab of TABS) {
    button(`show-${tab}`).setAttribute("aria-selected", String(tab === shown));
    element(`${tab}-tab`).hidden = tab !== shown;
  }
}

/** In a narrow window the header's buttons fold into a menu, which any click closes. */
function connectFoldedMenu() {
  const opener = button("show-menu");
  addEventListener("click", ({ target }) => {
    const opens = target === opener && opener.getAttribute("aria-expanded") !== "true";
    opener.setAttribute("aria-expanded", String(opens));
  });
}
