/* global connect, element, say, figure */

/** @typedef {{name: string, amount: string, expiry?: string, low: boolean, days_left?: number}} Item */

/**
 * @param {Item} item
 * @returns {HTMLElement}
 */
function shelf({ name, amount, expiry, low, days_left: days }) {
  const notes = [low && say("running-low"), days !== undefined && say("days-left", days), expiry];
  return figure(name, amount, notes.filter(Boolean).join(" · "));
}

connect((/** @type {Disclosure & {items: Item[]}} */ { items, summary, check_in }) => [
  element("h1", "", say("in-the-house")),
  items.length > 0 ? element("div", "figures", ...items.map(shelf)) : element("p", "panel", summary.replace(check_in ?? "", "")),
]);
