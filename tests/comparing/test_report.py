import pytest

import bats

NAME = "<script>alert('name')</script>"
TEXT = "We <script>alert('text')</script> saw <img src=x onerror=alert(1)> it."


@pytest.fixture(scope="module")
def comparison(source, plain):
    return bats.compare([source[0], plain[0]] * 4, {NAME: [TEXT, plain[0]] * 4, "worse": source, "better": plain})


@pytest.mark.parametrize("form", ["to_html", "_repr_html_"])
def test_names_and_texts_stay_text_and_nothing_is_fetched(page, comparison, form):
    requests = []
    page.on("request", requests.append)
    page.set_content(getattr(comparison, form)())
    assert page.locator("script, img").count() == 0
    assert page.get_by_role("rowheader", name=NAME).first.is_visible()
    assert page.get_by_text(TEXT).first.is_visible()
    assert not requests


def test_the_plots_show_the_numbers(page, comparison):
    page.set_content(comparison.to_html())
    zero = page.locator("line.zero").first.evaluate("line => line.x1.baseVal.value")
    dots = page.locator("circle").evaluate_all("dots => dots.map(dot => dot.cx.baseVal.value)")
    scales = [(dot - zero) / change for dot, change in zip(dots, comparison.summary["change"], strict=True)]
    assert scales == pytest.approx([abs(scales[0])] * 3, rel=0.02)
    widths = page.locator(".features svg").evaluate_all("plots => plots.map(plot => plot.clientWidth)")
    assert max(widths) - min(widths) <= 1
    assert page.get_by_text(comparison.signature).is_visible()


def test_only_tables_scroll_on_a_narrow_screen(page, comparison):
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(comparison.to_html())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
