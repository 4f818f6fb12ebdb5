import { AddressBar } from "./address-bar.js";
import { Focus } from "./focus.js";

/** The focus and the browser's history, which follow a stage's navigation. */
export class Controls {
  /**
   * @param {import("../runtime/stage/stage.js").Stage} stage
   * @param {import("../runtime/live/connection.js").Connection} connection
   * @param {string} route The one that the address bar was last given.
   */
  constructor(stage, connection, route) {
    this.stage = stage;
    this.connection = connection;
    this.addressBar = new AddressBar((input) => connection.send(input), route);
    this.focus = new Focus(stage);
  }

  /** @param {Input} input A person's own. */
  send(input) {
    return this.addressBar.expect(this.connection.send(input));
  }

  /** @param {string} route */
  follow(route) {
    this.addressBar.show(route, this.stage.modals.filter((modal) => modal.isDismissible).length);
    this.focus.follow();
  }
}
