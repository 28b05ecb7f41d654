// Conveniences, and the walk test. Every form works without them.

const SETTLE_MILLIS = 2500;
const WALKING = "walking";

for (const field of document.querySelectorAll("input[data-zone]")) {
  if (field instanceof HTMLInputElement) field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.getElementById("zones")?.append(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));

const outcome = document.getElementById("outcome");
if (outcome) {
  outcome.focus();
  // So that reloading the page does not send its form again.
  history.replaceState(null, "", location.href);
}

// A link that has just been made finds its sensors within seconds.
if (document.querySelector("[data-settling]")) {
  setInterval(async () => {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const [before, now] = [document, page].map((one) => one.querySelector("#links")?.textContent);
    if (before !== now && !document.querySelector("details[open], [data-walk]:disabled")) location.replace(location.href);
  }, SETTLE_MILLIS);
}

// A reader's own zone is known to the server only if they have given it.
const now = document.querySelector("[data-now]")?.getAttribute("data-now") ?? "";
const [, sign, hours, minutes] = now.match(/([+-])(\d\d):(\d\d)$/) ?? ["", "+", "0", "0"];
const offset = (sign === "-" ? -1 : 1) * (60 * Number(hours) + Number(minutes));
document.body.classList.toggle("far", now !== "" && new Date(now).getTimezoneOffset() !== -offset);

document.querySelector("[data-print]")?.addEventListener("click", () => print());

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.into || !target.files?.length) return;
  const field = target.form?.elements.namedItem(target.dataset.into);
  if (field instanceof HTMLTextAreaElement) field.value = await target.files[0].text();
});

/**
 * Lights each sensor as it fires, until the server ends the test.
 * @param {HTMLButtonElement} button
 */
function walk(button) {
  const source = new EventSource(button.dataset.walk ?? "");
  const tiles = new Map([...document.querySelectorAll("[data-sensor]")].map((tile) => [tile.getAttribute("data-sensor"), tile]));
  /** @type {(id: string, isShown: boolean) => void} */
  const show = (id, isShown) => void document.getElementById(id)?.toggleAttribute("hidden", !isShown);
  button.disabled = true;
  // Saving a sensor loads the page again, and the walk goes on there.
  document.addEventListener("submit", () => source.readyState === source.OPEN && sessionStorage.setItem(WALKING, "yes"));
  source.onmessage = ({ data }) => {
    /** @type {[string, [boolean, string | null]][]} */
    const sensors = JSON.parse(data);
    for (const [name, [isLit, test]] of sensors) {
      tiles.get(name)?.classList.toggle("lit", isLit);
      const line = tiles.get(name)?.querySelector("[data-test]");
      if (line && line.textContent !== (test ?? "")) line.textContent = test;
    }
    // The words at the top of the page were true only when the test began.
    const latest = sensors.map(([, [, test]]) => test).find(Boolean);
    const said = "atOnce" in button.dataset ? outcome?.querySelector("p") : null;
    if (said && latest && !said.textContent?.includes(latest)) said.textContent = latest;
    show("walking", !("atOnce" in button.dataset));
    show("found", sensors.some(([name]) => !tiles.has(name)));
  };
  source.onerror = () => {
    source.close();
    tiles.forEach((tile) => tile.classList.remove("lit"));
    show("walking", false);
    delete button.dataset.atOnce;
    button.disabled = false;
  };
}

const walker = document.querySelector("[data-walk]");
if (walker instanceof HTMLButtonElement) {
  walker.onclick = () => walk(walker);
  if ("atOnce" in walker.dataset || sessionStorage.getItem(WALKING)) walk(walker);
  sessionStorage.removeItem(WALKING);
}
