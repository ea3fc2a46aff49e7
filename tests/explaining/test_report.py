import bats

ATTACK = "<script>alert(1)</script><img src=x onerror=alert(2)> \"'></span>{{ 7 * 7 }} necessitates documentation."

# The offset, in code points, of each character that has a background of its own.
LIT = """text => {
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT), lit = [];
    for (let node, at = 0; node = walker.nextNode(); ) {
        const isLit = getComputedStyle(node.parentElement).boxShadow !== "none";
        for (const _ of node.data) isLit ? lit.push(at++) : at++;
    }
    return lit;
}"""


def covered(spans):
    return sorted({offset for start, end in spans for offset in range(start, end)})


def test_each_reason_lights_exactly_its_spans_though_they_overlap(page, model, notice):
    explanation = bats.explain(f"😀 𝒜 {notice}", model)
    page.set_content(explanation.to_html())
    text = page.locator(".text")
    assert text.text_content() == explanation.text
    assert text.evaluate(LIT) == covered(span for each in explanation.sentences for span in each.hard_words)
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    page.focus(".overview input")
    for reason in filter(lambda reason: reason.findings, explanation.reasons):
        page.keyboard.press("ArrowDown")
        assert text.evaluate(LIT) == covered(reason.spans), reason.feature


def test_markup_in_a_text_or_a_file_name_stays_text(page, run, tmp_path):
    name = "<img src=x onerror=alert(3)>.txt"
    (tmp_path / name).write_text(ATTACK)
    (tmp_path / "empty.txt").write_text("")
    run(name, "empty.txt", "-o", "report.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("h2").all_text_contents() == [name, "empty.txt"]
    assert page.text_content(".text") == ATTACK
    assert "No score" in page.locator(".explanation").last.text_content()
    assert (page.locator("script, img").count(), requests) == (0, [page.url])


def test_an_html_source_is_shown_as_its_prose(page):
    source = "<script>alert(1)</script><h1>Notice</h1>\n<p>Tom &amp; <b>Al</b> wrote &lt;script&gt; here. Go<br>on.</p>"
    page.set_content(bats.explain(source, markup="html").to_html())
    assert page.text_content(".text") == "Notice\n\nTom & Al wrote <script> here. Go on."
    assert page.locator("script").count() == 0


def test_a_report_fits_a_narrow_screen(page, notice):
    page.set_viewport_size({"width": 320, "height": 600})
    page.set_content(bats.explain(f"{notice} See {'x' * 200}.", "paper").to_html())
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_notebook_output_touches_nothing_around_it(page, notice):
    host = '<h3 class="card score word text">Host</h3><p class="muted">Host</p><table><td>Host</table>'
    styles = """[...document.querySelectorAll("html, body, body > :is(h3, p, table), td")]
        .map(each => ["color", "font", "margin", "padding", "background", "border"].map(
            name => getComputedStyle(each)[name]))"""
    page.set_content(f"<!doctype html>{host}")
    before = page.evaluate(styles)
    page.set_content(f"<!doctype html>{host}{bats.explain(notice)._repr_html_() * 2}")
    assert page.evaluate(styles) == before
    first, second = page.locator(".bats .text").all()
    unlit = second.evaluate(LIT)
    page.locator(".reason").nth(1).click()
    assert second.evaluate(LIT) == unlit != first.evaluate(LIT)
