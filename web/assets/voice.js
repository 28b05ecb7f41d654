// The simulated devices. They send words to the host, and show and speak what it gives back.

/** @typedef {{uri: string | null, result: object, to_copy: string[]}} Card */
/** @typedef {{title: string, language: string, speech: string, count: number, turns: {heard: string | null, said: string}[], card: Card | null}} Talk */

const POLL_MILLIS = 2000;
/** A conversation is idle once nobody has spoken or typed for this long. */
const IDLE_MILLIS = 20_000;

/** @type {any} It still has a prefix. */
const browser = window;
// Over plain HTTP, speech recognition still seems to be there.
const Ear = isSecureContext && (browser.SpeechRecognition ?? browser.webkitSpeechRecognition);
const { csrf = "", lost = "", consent = "" } = /** @type {HTMLElement} */ (document.querySelector(".devices")).dataset;
let activeAt = Date.now();

/** @type {(className: string, words: string) => HTMLElement} */
const paragraph = (className, words) => Object.assign(document.createElement("p"), { className, textContent: words });

/**
 * The host's half of the MCP Apps handshake.
 * @param {Card} card
 * @param {string} title
 * @returns {HTMLElement}
 */
function framed({ uri, result }, title) {
  const frame = Object.assign(document.createElement("iframe"), { title, src: `card?uri=${encodeURIComponent(uri ?? "")}` });
  /** @type {(message: object) => void} */
  const post = (message) => frame.contentWindow?.postMessage({ jsonrpc: "2.0", ...message }, "*");
  /** @param {MessageEvent} event */
  function hear({ source, data }) {
    if (!frame.isConnected) return removeEventListener("message", hear);
    if (source !== frame.contentWindow) return;
    if (data?.method === "ui/initialize") {
      const hostContext = { theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light" };
      const hostInfo = { name: "Porchlight's simulated host", version: "1" };
      post({ id: data.id, result: { protocolVersion: data.params.protocolVersion, hostInfo, hostCapabilities: {}, hostContext } });
    } else if (data?.method === "ui/notifications/initialized") {
      post({ method: "ui/notifications/tool-result", params: result });
    }
  }
  frame.setAttribute("sandbox", "allow-scripts");
  addEventListener("message", hear);
  return frame;
}

/**
 * @param {string} words
 * @param {string[]} toCopy
 * @returns {HTMLElement}
 */
function plain(words, toCopy) {
  const card = Object.assign(document.createElement("div"), { className: "plain", tabIndex: 0 });
  card.append(paragraph("soft", "Porchlight"), paragraph("lead", words), ...toCopy.map((code) => paragraph("code", code)));
  return card;
}

/** @param {HTMLElement} device */
function start(device) {
  /** @type {(selector: string) => HTMLElement} */
  const part = (selector) => /** @type {HTMLElement} */ (device.querySelector(selector));
  const field = /** @type {HTMLInputElement} */ (part("input"));
  let mayListen = false;
  let [count, language, speech, queue] = [-1, "en", "en", Promise.resolve()];

  /** @param {string} words */
  function speak(words) {
    const voice = window.speechSynthesis?.getVoices().find((one) => one.lang.startsWith(language));
    part(".no-voice").hidden = Boolean(voice);
    if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
  }

  /** @param {Talk} talk */
  function show(talk) {
    const [last, log, { card }] = [talk.turns.at(-1), part(".turns"), talk];
    language = log.lang = part(".display").lang = talk.language;
    speech = talk.speech;
    part("h2").textContent = talk.title;
    log.ariaLabel = talk.title;
    if (talk.count === count) return;
    const lines = talk.turns.map(({ heard, said }) => [...(heard ? [paragraph("heard", heard)] : []), paragraph("said", said)]);
    // Only what is new is added, so that a screen reader does not read it all again.
    if (talk.count === count + 1 && last) log.append(...lines[lines.length - 1]);
    else log.replaceChildren(...lines.flat());
    log.scrollTop = log.scrollHeight;
    part(".display").replaceChildren(...(card?.uri ? [framed(card, talk.title)] : last ? [plain(last.said, card?.to_copy ?? [])] : []));
    if (last && count >= 0) speak(last.said);
    count = talk.count;
  }

  /** @param {Record<string, string>} fields */
  async function exchange(fields) {
    const response = await fetch(device.dataset.seat ?? "", { method: "POST", body: new URLSearchParams({ csrf, ...fields }) });
    if (!response.ok) throw new Error(response.statusText);
    device.hidden = response.status === 204;
    if (device.dataset.seat?.endsWith("beside")) document.getElementById("second")?.toggleAttribute("hidden", !device.hidden);
    if (!device.hidden) show(await response.json());
  }

  /**
   * One at a time, so that turns keep their order.
   * @param {Record<string, string>} fields
   * @returns {Promise<void>}
   */
  function send(fields) {
    queue = queue.then(() => exchange(fields)).catch(() => {
      if (!fields.words) return;
      field.value ||= fields.words;
      part(".display").replaceChildren(plain(lost, []));
    });
    return queue;
  }

  /** @returns {Promise<boolean>} */
  async function isNoted() {
    const isDone = await exchange({ listen: "true" }).then(() => !device.hidden, () => false);
    if (!isDone) part(".display").replaceChildren(plain(lost, []));
    return isDone;
  }

  part("form").onsubmit = (event) => {
    event.preventDefault();
    activeAt = Date.now();
    send({ words: field.value });
    field.value = "";
  };
  field.oninput = () => (activeAt = Date.now());
  part(".clear").onclick = () => send({ clear: "true" });
  part(".no-ear").hidden = Boolean(Ear) || !isSecureContext;
  part(".plain-http").hidden = isSecureContext;
  part(".listen").hidden = !Ear;
  part(".listen").onclick = async () => {
    // No sound may leave before the yes is in her audit log.
    mayListen ||= confirm(consent) && (await isNoted());
    if (!mayListen) return;
    const ear = Object.assign(new Ear(), { lang: speech });
    ear.onresult = (/** @type {{results: SpeechRecognitionResultList}} */ { results }) => send({ words: results[0][0].transcript });
    ear.onerror = (/** @type {{error: string}} */ { error }) => (part(".no-ear").hidden = ["no-speech", "aborted"].includes(error));
    ear.onend = () => ([part(".listen").ariaPressed, activeAt] = ["false", Date.now()]);
    [part(".listen").ariaPressed, activeAt] = ["true", Date.now()];
    window.speechSynthesis?.cancel();
    ear.start();
  };

  (async function poll() {
    const idle = Date.now() - activeAt > IDLE_MILLIS && !field.value && !window.speechSynthesis?.speaking;
    // A page that is out of sight asks her nothing.
    if (!document.hidden) await send({ idle: `${idle}` });
    setTimeout(poll, POLL_MILLIS);
  })();
}

document.querySelectorAll(".device").forEach((device) => start(/** @type {HTMLElement} */ (device)));
