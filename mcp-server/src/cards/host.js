// The MCP Apps handshake, and what every card draws with. Words are only ever set as text.
/* exported element, say, clock, figure, row, doseRow, connect */

/** @typedef {{summary: string, language: string, simulated: boolean, check_in?: string}} Disclosure */
/** @typedef {{name: string, dose?: string, time: string, state: string, note: string}} Dose */
/** @typedef {{start: string, when: string, by: string}} Slot */
/** @typedef {{slot: Slot, items: string[]}} Delivery */

/** @type {Record<string, Record<string, string>>} */
const SENTENCES = JSON.parse(document.querySelector("#sentences")?.textContent ?? "");

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string | undefined | false)} children
 * @returns {HTMLElement}
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children.filter((child) => child !== undefined && child !== false));
  return made;
}

/**
 * A sentence of the card's own, in the result's language.
 * @param {string} name
 * @param {number} [it]
 * @returns {string}
 */
function say(name, it) {
  return SENTENCES[document.documentElement.lang][name].replace("{}", `${it}`);
}

/**
 * The time on the home's own clock, wherever the reader is.
 * @param {string} time RFC 3339, or a time of day such as 22:00.
 * @returns {string}
 */
function clock(time) {
  const wall = time.length > 5 ? time.slice(11, 16) : time;
  return new Date(`2000-01-01T${wall}Z`).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short", timeZone: "UTC" });
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} [note]
 * @returns {HTMLElement}
 */
function figure(label, value, note) {
  return element("div", "panel", element("p", "soft", label), element("p", "figure", value), note && element("p", "soft", note));
}

/**
 * @param {string} lead
 * @param {string} title
 * @param {string} note
 * @param {string} [state]
 * @returns {HTMLElement}
 */
function row(lead, title, note, state = "") {
  return element("div", "panel row", element("p", "lead", lead), element("div", "", element("h2", "", title), element("p", `soft ${state}`, note)));
}

/**
 * @param {Dose} dose
 * @returns {HTMLElement}
 */
function doseRow({ name, dose, time, state, note }) {
  return row(clock(time), [name, dose].join(" "), note, state);
}

/**
 * Joins the host, and draws each result that it sends.
 * @template {Disclosure} T
 * @param {(result: T) => (HTMLElement | undefined | false)[]} draw
 */
function connect(draw) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  /** @param {object} message */
  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

  /** @param {{structuredContent?: T, content?: {text?: string}[]}} reply */
  function show({ structuredContent: result, content }) {
    document.documentElement.lang = result?.language ?? "en";
    const parts = result
      ? [
          result.check_in && element("p", "panel question", result.check_in),
          ...draw(result),
          result.simulated && element("p", "soft", say("simulated")),
        ]
      : [element("p", "", content?.[0]?.text)];
    main.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const context = data.method === "ui/notifications/host-context-changed" ? data.params : data.result?.hostContext;
    if (context?.theme) document.documentElement.dataset.theme = context.theme;
    if (data.id === "initialize" && data.result) {
      post({ method: "ui/notifications/initialized" });
      const report = () => post({ method: "ui/notifications/size-changed", params: { height: main.offsetHeight } });
      new ResizeObserver(report).observe(main);
    } else if (data.method === "ui/notifications/tool-result") {
      show(data.params);
    } else if (data.method === "ui/resource-teardown" || data.method === "ping") {
      post({ id: data.id, result: {} });
    }
  });
  const params = { appInfo: { name: "Porchlight", version: "1" }, appCapabilities: {}, protocolVersion: "2026-01-26" };
  post({ id: "initialize", method: "ui/initialize", params });
}
