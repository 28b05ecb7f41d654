"""Using pages in Chromium as a person does."""

import io
import os
import shutil
from pathlib import Path

import zxingcpp
from PIL import Image

PHONE, TABLET, DESKTOP = (360, 740), (820, 1100), (1280, 800)
AXE = Path(shutil.which("eslint")).parents[1] / "axe-core/axe.min.js"
RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "iframes": False}

# Headless Chromium has no voice and no microphone, so both are simulated.
SPEECH = """
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
function speak(utterance) {
  spoken.push(utterance.text);
  window.rate = utterance.rate;
  setTimeout(() => utterance.onend?.(), 50);
}
window.listened = 0;
const voices = { getVoices: () => [{ lang: "en-GB" }], speak, cancel() {} };
Object.defineProperty(window, "speechSynthesis", { value: voices });
window.SpeechRecognition = function () {
  this.start = () => {
    const transcript = window.sheSays;
    [window.sheSays, window.listened] = [undefined, listened + 1];
    if (transcript) this.onresult({ results: [[{ transcript }]] });
    this.onend();
  };
};
"""


class Browser:
    """One person's browser. A script error, a breach of the CSP or a request to another host fails the test."""

    def __init__(self, chromium, url, size, trouble, also=(), **options):
        """`also` are other servers of the test's own, to which it may be sent."""
        self.url, context = url, chromium.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.add_init_script(SPEECH)
        self.page = context.new_page()
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", trouble.append)
        self.page.on("console", lambda said: "Content Security Policy" in said.text and trouble.append(said.text))
        self.page.on("request", lambda request: request.url.startswith((url, *also)) or trouble.append(request.url))

    def open(self, path=""):
        self.page.goto(self.url + path)
        return self

    def press(self, name, within=None):
        """By keyboard, so that every test also shows that no pointer is needed."""
        controls = (within or self.page).locator("button, summary, a").filter(visible=True)
        control = controls.filter(has_text=name).first
        if control.evaluate("it => it.href || (it.form && it.type === 'submit')"):
            with self.page.expect_navigation():
                control.press("Enter")
        else:
            control.press("Enter")
        return self

    def fill(self, fields, within=None):
        for label, value in fields.items():
            field = (within or self.page).get_by_label(label).filter(visible=True).first
            if value is True:
                field.press("Space")
            elif field.evaluate("it => it.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(value)
        return self

    def send(self, name, fields, within=None):
        """Unfolds a form, fills it in and sends it. Gives what the page then says."""
        summary = (within or self.page).locator("summary").filter(has_text=name).first
        summary.press("Enter")
        form = summary.locator("..").locator("form")
        self.fill(fields, form)
        with self.page.expect_navigation():
            form.locator("button").press("Enter")
        return self.outcome

    def card(self, heading):
        return self.page.locator(".card").filter(has=self.page.get_by_role("heading", name=heading)).first

    def go(self, section):
        self.page.goto(f"{self.page.url.rsplit('/', 1)[0]}/{section}")
        return self

    @property
    def outcome(self):
        return self.page.locator("#outcome")

    def scan(self, index=0):
        """What a phone's camera reads from a QR code on the page."""
        picture = Image.open(io.BytesIO(self.page.locator(".scan svg").nth(index).screenshot()))
        return zxingcpp.read_barcode(picture).text

    def check(self, name):
        """It breaks no WCAG AA rule that axe-core knows, and fits its width. With SCREENSHOTS set, it is saved there."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}-{self.page.viewport_size['width']}.png", full_page=True)
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("rules => axe.run(rules)", RULES)["violations"]
        assert [(rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"]) for rule in found] == [], (
            name
        )
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"], name
        return self
