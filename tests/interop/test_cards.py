"""The cards in Chromium, in a sandboxed frame, through the postMessage handshake."""

import pytest
from playwright.sync_api import expect

HOST = """async ({html, result, theme}) => {
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc: html });
  frame.style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  const send = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
  document.body.append(frame);
  const methods = [];
  await new Promise((done) => addEventListener("message", ({ data }) => {
    methods.push(data.method);
    if (data.method === "ui/initialize") {
      send({ id: data.id, result: { protocolVersion: data.params.protocolVersion, hostContext: { theme } } });
    }
    if (data.method === "ui/notifications/initialized") send({ method: "ui/notifications/tool-result", params: result });
    if (data.method === "ui/notifications/size-changed" && data.params.height > 80) done();
  }));
  return methods;
}"""
CARDS = {
    "get_wellbeing_status": "Needs attention",
    "get_sleep_summary": "Settled",
    "get_rhythm": "Getting up",
    "list_alerts": "did not answer",
}


def show(browser, demo, person, tool, size, theme):
    result = demo.rpc(person, "tools/call", {"name": tool})
    html = demo.rpc(person, "resources/read", {"uri": result["_meta"]["ui"]["resourceUri"]})["contents"][0]["text"]
    return draw(browser, html, result, size, theme)


def draw(browser, html, result, size, theme):
    page, trouble = browser.new_page(viewport={"width": size[0], "height": size[1]}), []
    page.on("request", trouble.append)
    page.on("pageerror", trouble.append)
    methods = page.evaluate(HOST, {"html": html, "result": result, "theme": theme})
    assert (methods[:2], trouble) == (["ui/initialize", "ui/notifications/initialized"], [])
    return page, page.frames[1]


@pytest.mark.parametrize("size,theme", [((768, 480), "dark"), ((1280, 800), "light"), ((360, 640), "light")])
def test_each_card_fits_its_screen(programs, browser, screenshot, size, theme):
    demo = programs.demo(scenario="no-answer", days=14)
    for tool, words in CARDS.items():
        page, card = show(browser, demo, "family", tool, size, theme)
        expect(card.locator("main")).to_contain_text(words)
        expect(card.locator("main")).to_contain_text("Simulated")
        screenshot(page, f"card-{tool}-{size[0]}")
        assert card.evaluate("document.documentElement.scrollWidth") <= size[0]
        assert card.evaluate("getComputedStyle(document.documentElement).colorScheme") == theme


def test_a_name_stays_text(programs, browser):
    demo = programs.demo(days=2)
    demo.call("resident", "change_member", name="<img src=x>")
    _, card = show(browser, demo, "family", "get_wellbeing_status", (768, 480), "light")
    expect(card.locator("h1")).to_contain_text("<img src=x>")
    assert card.locator("img").count() == 0
