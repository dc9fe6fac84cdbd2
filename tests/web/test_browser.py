import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.search.loopback import Response, Server
from tests.web.samples import HOSTILE, recipe_page

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, serve):
    """A page of a workbench. A script's error, or anything that the content policy blocks, fails the test."""
    problems = []
    with browser.new_context(base_url=str(serve(allow_private=True).base_url)) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))
        yield page
    assert problems == []


def press(page, key, notice):
    page.keyboard.press(key)
    expect(page.locator("#notice")).to_contain_text(notice)


def test_browse(page):
    page.goto("/")
    page.get_by_role("link", name="capital_of").click()
    page.get_by_role("link", name="Subject").click()
    expect(page.locator("tbody b").first).to_have_text("Accra")
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("kenya\n")
    expect(page.locator("tbody b")).to_have_text(["Nairobi"])
    page.wait_for_load_state()
    page.keyboard.type("jo")
    expect(page.locator("blockquote mark")).to_contain_text(["Nairobi", "Kenya"])
    expect(page.locator("figcaption a").first).to_have_attribute("href", "https://example.com/2")
    expect(page.get_by_text("✓ stopword")).to_be_visible()
    page.goto("/facts?search=img")
    page.get_by_role("link", name=HOSTILE).click()
    expect(page.locator("mark")).to_have_text(HOSTILE)


def test_review_by_keyboard(page, kb):
    first, second, third = (entry.fact for entry in kb.review_queue(3, target="capital_of"))
    page.goto("/review?target=capital_of")
    press(page, "a", f"Accepted {first.subject}")
    press(page, "r", f"Rejected {second.subject}")
    press(page, "u", "Undone")
    expect(page.locator("h1")).to_contain_text(second.subject)
    page.keyboard.press("s")
    expect(page.locator("h1")).to_contain_text(third.subject)
    page.wait_for_load_state()
    page.keyboard.type("nNew Name")
    press(page, "Enter", f"Renamed {third.subject} to New Name")
    assert [(entry.fact.subject, entry.fact.verdict) for entry in kb.browse(status="judged")] == [
        (first.subject, "correct")
    ]


def test_merge_with_suggestions(page, kb):
    page.goto("/fact?subject=Kiev&predicate=capital_of&object=Ukraine")
    page.keyboard.type("mKy")
    expect(page.locator("#names option")).to_have_text(["Kyiv"])
    press(page, "Enter", "No fact holds 'Ky'")
    page.keyboard.type("iv")
    press(page, "Enter", "Merged Kiev into Kyiv")
    expect(page.locator("tbody b")).to_have_text(["Kyiv", "Kyiv"])
    assert kb.fact("Kyiv", "type", "City").fact.aliases == ("Kiev",)


def test_continue_with_a_verdict_and_a_pattern_off(page, kb):
    page.goto("/facts?search=bergen&target=City")
    page.keyboard.press("j")
    press(page, "r", "Rejected Bergen (City)")
    page.goto("/patterns")
    page.keyboard.press("j")
    press(page, "x", "Switched off")
    page.keyboard.press("c")
    expect(page.locator("#job progress")).to_be_visible()
    expect(page.locator("#job")).to_contain_text("Finished")
    expect(page.get_by_role("switch").first).not_to_be_checked()
    assert not kb.has_unused_edits() and not kb.browse(search="bergen").total


def test_query(page):
    page.goto("/query")
    page.get_by_label("Relation 1").select_option("capital_of")
    page.get_by_label("Value 1").fill("ghana")
    page.get_by_role("button", name="Find").click()
    expect(page.locator("#answer dt")).to_have_text(["Accra"])
    page.wait_for_load_state()
    page.get_by_role("button", name="Most frequent values").click()
    expect(page.locator("#answer td").first).to_have_text("Ukraine")
    page.wait_for_load_state()
    page.get_by_label("SPARQL query").fill("DROP ALL")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("not valid SPARQL")
    with page.expect_download() as download:
        page.get_by_role("button", name="Turtle").click()
    assert ":capital_of :Ghana" in download.value.path().read_text(encoding="utf-8")


def test_add_a_site_and_a_file(page):
    pages = {"/leek": recipe_page("Leek soup", "/pea"), "/pea": recipe_page("Pea soup", "/more")}
    page.goto("/add")
    with Server(lambda request: Response(pages.get(request.path, b""))) as site:
        page.get_by_label("Address").fill(f"{site.url}/leek")
        page.locator("[name=pages]").fill("2")
        page.get_by_role("button", name="Fetch and add").click()
        expect(page.get_by_role("link", name="Pea soup")).to_be_visible()
    upload = {"name": "stew.html", "mimeType": "text/html", "buffer": recipe_page("Stew")}
    page.get_by_label("HTML or text").set_input_files(upload)
    page.get_by_role("button", name="Upload and add").click()
    page.get_by_role("link", name="Stew").click()
    expect(page.locator("#ingredients b")).to_have_text(["leeks", "butter", "chicken stock"])
    page.wait_for_load_state()
    assert page.locator(".flow img").evaluate("image => image.naturalWidth") > 100


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    fact = "/fact?subject=Accra&predicate=capital_of&object=Ghana"
    for path in ("/", "/facts", fact, "/review", "/patterns", "/query?name=a", "/add"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
