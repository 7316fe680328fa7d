from playwright.sync_api import expect


def test_the_home_page_shows_both_tools_and_the_api_page_loads_from_the_studio_alone(
    open_page, studio
):
    page = open_page("/")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    expect(page.get_by_role("heading", level=2)).to_have_text(["Block puzzles", "Buried pyramid"])
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    page.get_by_role("link", name="API").click()
    expect(page.locator(".opblock").first).to_be_visible()
    assert all(url.startswith((studio, "data:")) for url in fetched)
