// What the dialogs share.

import { capitalised, find, messageOf } from "../dom.js";

export class Dialog {
  /** @param {string} id */
  constructor(id) {
    this.element = find(id, HTMLDialogElement);
    for (const closer of this.element.querySelectorAll(".close")) {
      closer.addEventListener("click", () => this.close());
    }
  }

  open() {
    this.say("");
    if (!this.element.open) this.element.showModal();
  }

  close() {
    this.element.close();
  }

  /**
   * The page's own notice would lie behind the dialog.
   * @param {unknown} message
   */
  say = (message) => {
    const line = this.element.querySelector(".message");
    if (line) line.textContent = capitalised(messageOf(message));
  };

  /**
   * Closes once an action has succeeded, or says why it failed.
   * @param {Promise<unknown>} action
   */
  closeAfter(action) {
    return action.then(() => this.close(), this.say);
  }
}
