from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import samefit as sf
from samefit.course.gallery import catalogue
from tests.browser import driver


def test_the_gallery_has_every_lab_no_code_and_a_way_to_the_lesson(browser, tmp_path):
    assert sorted(entry.name for entry in catalogue()) == sorted(sf.labs.ALL)
    with driver.serve(tmp_path, "explore") as server:
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{server.url}/api/kernels")
        page, requests = browser.new_page(viewport={"width": 1280, "height": 720}), []
        page.set_default_timeout(90_000)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{server.url}/?token={server.token}")
        page.locator(".samefit-figure").wait_for()
        assert page.locator(".samefit-cards button").count() == len(sf.labs.ALL)
        assert "import" not in page.inner_text("body").replace("important", "")

        page.get_by_role("button", name="How far can one bad reading drag the line?").click()
        page.get_by_role("button", name="Far below").click()
        page.locator(".samefit-readout", has_text="-0.026").wait_for()
        assert all(server.url in url or url.startswith("data:") for url in requests)
        with page.expect_popup() as lesson:
            page.locator(".samefit-stage a").click()
        lesson.value.get_by_role("heading", name="02 · Maximum likelihood").wait_for()
        page.context.close()
