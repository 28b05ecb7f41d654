// Conveniences, and the walk test. Every form works without them.

/** After this long out of sight, a page that says how she is now is fetched again. */
const STALE_MILLIS = 120_000;
const WALKING = "walking";

for (const field of document.querySelectorAll("input[data-zone]")) {
  if (field instanceof HTMLInputElement) field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const outcome = document.getElementById("outcome");
if (outcome) {
  outcome.focus();
  // So that reloading the page does not send its form again.
  history.replaceState(null, "", location.href);
}

const loadedAt = Date.now();
document.addEventListener("visibilitychange", () => {
  const isIdle = document.querySelector("[data-fresh]") && !document.querySelector("details[open]");
  if (isIdle && !document.hidden && Date.now() - loadedAt > STALE_MILLIS) location.reload();
});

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
