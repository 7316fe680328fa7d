from playwright.sync_api import expect

from levelsmith.core.progress import stage
from tests.serving import PAVED_ROOMS, studio_with_plugin


def test_the_home_page_shows_each_tool_and_the_api_page_loads_from_the_studio_alone(
    open_page, studio
):
    page = open_page("/")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    expect(page.get_by_role("heading", level=2)).to_have_text(
        ["Block puzzles", "Dungeons", "Buried pyramid"]
    )
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    page.get_by_role("link", name="API").click()
    expect(page.locator(".opblock").first).to_be_visible()
    assert all(url.startswith((studio, "data:")) for url in fetched)


def test_with_a_plugin_the_home_page_opens_and_the_api_pages_examples_are_answered(
    open_page, serve, tmp_path
):
    address = serve(studio_with_plugin(tmp_path, PAVED_ROOMS))
    page = open_page(address)
    expect(page.get_by_role("link", name="Open the inspector")).to_be_visible()
    page.get_by_role("link", name="API").click()
    for method, name in (("post", "chunks"), ("post", "models"), ("get", "mesh")):
        path = f"/api/pyramid/{name}"
        route = page.locator(f".opblock-{method}", has=page.locator(f"[data-path='{path}']"))
        route.locator(".opblock-summary-control").click()
        route.get_by_role("button", name="Try it out").click()
        with page.expect_response(f"**{path}*") as reply:
            route.get_by_role("button", name="Execute").click()
        assert reply.value.status == 200


def test_a_page_that_is_kept_waiting_says_what_the_studio_is_doing(open_page):
    held = []

    def hold_the_form(page):
        page.route("**/api/dungeon/form*", lambda route: held.append(route), times=1)

    with stage("Sharpening the chisels"):
        page = open_page("/dungeon?seed=1&set=rooms=6", prepare=hold_the_form)
        expect(page.locator(".waiting")).to_have_text("Sharpening the chisels")
    held[0].continue_()
    expect(page.locator(".waiting")).to_have_count(0)
