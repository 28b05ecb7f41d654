"""The manual's HTTPS recipe, with a real Caddy."""

import shutil

from pages import PHONE, TABLET
from playwright.sync_api import expect
from programs import ROOT, Porchlight, free_port, make_certificate


def test_set_up_the_screen_and_the_voice_host_work_behind_the_proxy(programs, visit):
    make_certificate(programs.folder)
    port = free_port()
    public = f"https://localhost:{port}"
    server = Porchlight(programs, "serve", "--public-url", public)
    recipe = (ROOT / "deploy/Caddyfile").read_text().replace("127.0.0.1:8700", server.url.removeprefix("http://"))
    # Only the name and its certificate differ from the recipe.
    recipe = recipe.replace("care.example.org {", f"{public} {{\nbind 127.0.0.1\ntls server.pem server.key")
    (programs.folder / "Caddyfile").write_text(recipe.replace("servers {", "admin off\nauto_https off\nservers {"))
    home = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(programs.folder))
    programs.start(shutil.which("caddy"), "run", port=port, env=home)
    link, server.url = server.child.stdout.readline().split()[-1], public

    anna = visit(server, PHONE, ignore_https_errors=True).open(link.removeprefix(public))
    names = {"person who lives there": "Rose", "Your own first name": "Anna"}
    anna.fill({**names, "sign-in name": "anna", "password": "a long password"}).press("Start")
    assert all(cookie["secure"] for cookie in anna.page.context.cookies())
    code = anna.go("circle").press("Pair a kitchen screen").outcome.locator(".code").inner_text()
    kitchen = visit(server, TABLET, ignore_https_errors=True).open("/screen").fill({"Pairing code": code}).press("Pair")
    anna.go("talk").fill({"Say something": "test the alerts"}).page.keyboard.press("Enter")
    expect(anna.page.locator("main")).to_contain_text("Shall I go ahead?")
    anna.fill({"Say something": "yes"}).page.keyboard.press("Enter")
    expect(kitchen.page.locator("#prompt")).to_contain_text("test", timeout=20_000)
    assert anna.page.request.get(f"{public}/metrics").status == 401
