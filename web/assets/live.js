// Keeps a page up to date while it is in sight, and says when it cannot.

/** The server sends something at least every six seconds. */
const LOST_MILLIS = 9000;
const RETRY_MILLIS = 4000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const lost = /** @type {HTMLElement} */ (document.getElementById("lost"));
const path = lost.dataset.live ?? "";
/** @type {EventSource | undefined} */
let source;
let [heardAt, triedAt] = [Date.now(), 0];
/** Each part of the page as the server drew it, before anyone unfolded or typed in it. */
const drawn = new WeakMap([...main.children].map((part) => [part, part.outerHTML]));
/** @type {Element[]} */
let wanted = [];

/** @type {(part: Element) => boolean} */
const isInUse = (part) => part.id !== "" && part.querySelector("details[open]") !== null;

const headline = () => main.querySelector(".hero h1, .card:not(#outcome) h2")?.textContent;

/** Replaces only the parts that have changed, and none that someone is filling in. */
function bringUpToDate() {
  const old = [...main.children].filter((part) => part.id !== "outcome" && part !== lost);
  const parts = wanted.map((part) => {
    const index = old.findIndex((one) => drawn.get(one) === drawn.get(part) || (one.id === part.id && isInUse(one)));
    return index < 0 ? part : old.splice(index, 1)[0];
  });
  old.forEach((part) => part.remove());
  parts.reduceRight((/** @type {Element | null} */ next, part) => {
    if (part.parentNode !== main) main.insertBefore(part, next);
    return part;
  }, null);
}

function connect() {
  source?.close();
  triedAt = Date.now();
  source = new EventSource(path);
  source.onmessage = ({ data }) => {
    heardAt = Date.now();
    /** @type {string | null} */
    const page = JSON.parse(data);
    if (page) {
      wanted = [...new DOMParser().parseFromString(page, "text/html").querySelectorAll("main > :not(#lost)")];
      wanted.forEach((part) => drawn.set(part, part.outerHTML));
    }
    const before = headline();
    bringUpToDate();
    // What a form said may no longer hold. One that asks something waits for its answer.
    if (headline() !== before) main.querySelector("#outcome:not(:has(form))")?.remove();
    look();
  };
  source.addEventListener("shut-out", () => location.replace(location.href));
  // The browser's own retry gives up on an error page.
  source.onerror = () => source?.close();
}

function look() {
  if (document.hidden) return source?.close();
  const isLost = Date.now() - heardAt > LOST_MILLIS;
  lost.hidden = !isLost;
  main.classList.toggle("stale", isLost);
  const isClosed = !source || source.readyState === source.CLOSED;
  if (Date.now() - triedAt > (isClosed ? RETRY_MILLIS : LOST_MILLIS) && (isClosed || isLost)) connect();
}

document.addEventListener("visibilitychange", look);
setInterval(look, 1000);
look();
