import pytest

import bats

EASY = "We are moving in March. Please pack your desk."
HARD = (
    "Notwithstanding the aforementioned relocation, employees whose contractual obligations necessitate physical "
    "attendance are required to submit documentation to the facilities department."
)


@pytest.fixture
def editor(page, url):
    page.goto(url)
    return page


def settle(editor):
    editor.wait_for_selector("form[aria-busy=false]")


def write(editor, text):
    editor.fill("#draft", text)
    settle(editor)


def test_it_shows_the_score_grades_and_marks_and_loads_nothing_else(page, url):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    text = f"😀😀 𝒜 {EASY}\n\n{HARD}"
    write(page, text)
    explanation, grades = bats.explain(text), bats.readability(text).iloc[0]
    shown = [page.inner_text(part) for part in (".score b", "#nerf", "#fkgl")]
    assert shown == [f"{explanation.complexity:.2f}", f"{grades.nerf:.1f}", f"{grades.fkgl:.1f}"]
    assert page.locator(".sentence:is(.hard, .very-hard)").all_text_contents() == [HARD]
    hard = {at for each in explanation.sentences for span in each.hard_words for at in range(*span)}
    assert "".join(page.locator("#marks .word").all_text_contents()) == "".join(text[at] for at in sorted(hard)) != ""
    assert set(requests) == {url, f"{url}api/explain"}
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0


def test_a_rewrite_is_compared_with_the_first_draft(editor):
    write(editor, HARD)
    write(editor, "")
    write(editor, EASY)
    first, second = bats.score([HARD, EASY]).complexity.round(2)
    assert editor.inner_text("#change") == f"▼ {first - second:.2f} simpler than the first draft ({first:.2f})"
    editor.click("#restart")
    write(editor, HARD)
    assert "harder than the first draft" in editor.inner_text("#change")


def test_typing_on_at_the_end_is_still_the_first_draft(editor):
    for words in "We go home", " now. It is late.":
        editor.keyboard.type(words)
        settle(editor)
    assert editor.inner_text("#change") == "This is the first draft."
    editor.keyboard.press("Home")
    editor.keyboard.type("Notwithstanding aforementioned contractual obligations, ")
    settle(editor)
    assert "harder than the first draft" in editor.inner_text("#change")


def test_it_works_by_keyboard_and_a_choice_outlasts_an_edit(editor):
    text = f"😀 {EASY} {HARD}"
    write(editor, text)
    editor.keyboard.press("Tab")
    editor.keyboard.press("Enter")
    assert editor.evaluate("draft.value.slice(draft.selectionStart, draft.selectionEnd)") == HARD

    for key in "Tab", "Tab", "ArrowDown":
        editor.keyboard.press(key)
    reason = bats.explain(text).reasons[0]
    lit = editor.locator("#marks span").evaluate_all(
        "all => all.filter(each => getComputedStyle(each).boxShadow !== 'none').map(each => each.textContent)"
    )
    assert "".join(lit) == "".join(text[at] for at in sorted({at for span in reason.spans for at in range(*span)}))
    write(editor, f"{text} Thanks.")
    assert editor.input_value(".pick:checked") == reason.feature


def test_markup_stays_text(editor):
    text = f"\n<script>alert(1)</script> <img src=x onerror=alert(2)> &amp; </textarea></span> {HARD} {EASY}"
    for markup in "plain", "markdown", "html":
        editor.select_option("#markup", markup)
        write(editor, text)
        assert editor.is_visible(".score")
        assert editor.text_content("#marks") == text
        assert editor.locator("main script, main img").count() == 0


def test_a_late_answer_is_dropped_and_marks_stay_on_their_words_meanwhile(editor):
    write(editor, HARD)
    marked, score = editor.locator("#marks .word").all_text_contents(), editor.inner_text(".score b")
    held = []
    editor.route("**/api/explain", lambda route: held.append(route))

    def next_request():
        while not held:
            editor.wait_for_timeout(10)
        return held.pop()

    editor.fill("#draft", f"{EASY * 9} {HARD}")
    late = next_request()
    editor.fill("#draft", f"😀 {EASY} {HARD}")
    late.continue_()
    fresh = next_request()
    assert editor.inner_text(".score b") == score
    assert editor.text_content("#marks") == f"😀 {EASY} {HARD}"
    assert editor.locator("#marks .word").all_text_contents() == marked
    fresh.continue_()
    settle(editor)
    assert editor.inner_text(".score b") == f"{bats.explain(f'😀 {EASY} {HARD}').complexity:.2f}"


def test_trouble_is_named_and_the_text_is_kept(editor):
    write(editor, "word " * 20_001)
    assert "up to 100,000 characters" in editor.inner_text("#problem")
    editor.route("**/api/explain", lambda route: route.abort())
    write(editor, HARD)
    assert "does not answer" in editor.inner_text("#problem")
    assert (editor.input_value("#draft"), editor.is_visible(".score")) == (HARD, False)
    editor.unroute("**/api/explain")
    write(editor, EASY)
    assert (editor.is_visible("#problem"), editor.is_visible(".score")) == (False, True)


@pytest.mark.parametrize("width", [320, 1280])
def test_the_marks_wrap_as_the_text_does_and_the_score_stays_in_sight(editor, width):
    editor.set_viewport_size({"width": width, "height": 700})
    write(editor, f"{HARD}\t{EASY}  {'x' * 90}\n\n" * 12)
    editor.locator(".sentence").last.evaluate("last => last.scrollIntoView()")
    assert 0 <= editor.locator(".score").bounding_box()["y"] < 200
    assert editor.evaluate("document.documentElement.scrollWidth") == width
    spare_line = editor.evaluate("parseFloat(getComputedStyle(marks).paddingBottom)")
    typed = editor.evaluate("draft.style.height = '1px', draft.scrollHeight")
    assert typed == pytest.approx(editor.evaluate("marks.offsetHeight") - spare_line, abs=2)
