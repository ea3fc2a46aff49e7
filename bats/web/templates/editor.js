const KEYSTROKE = 20; // characters; a larger edit is a paste or a cut
const FIGURES = { nerf: 1, fkgl: 1, words: 0 }; // with their decimal places

const $ = (id) => document.getElementById(id);
const form = document.forms[0];
const draft = $("draft");
const marks = $("marks");

let latest = null; // the result for the text on the page
let first = null; // the result for the first draft
let drafting = true; // while the writer only types on at the end, it is still the first draft
let chosen = ""; // the feature whose words are lit
let edits = 0;
let busy = false;

function edited() {
  const { size, atEnd } = keepMarksInPlace();
  if (!atEnd || size > KEYSTROKE) drafting = false;
  form.classList.toggle("empty", !draft.value);
  schedule();
}

function schedule() {
  edits++;
  form.ariaBusy = "true";
  update();
}

// Make the same edit under the text area, so that the old marks stay on their words until new ones come.
function keepMarksInPlace() {
  const [before, after] = [marks.textContent, draft.value];
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  let tail = 0;
  while (start < shorter && before[start] === after[start]) start++;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const range = new Range();
  range.setStart(...placeInMarks(start));
  range.setEnd(...placeInMarks(before.length - tail));
  range.deleteContents();
  range.insertNode(new Text(after.slice(start, after.length - tail)));
  marks.normalize();
  const size = Math.max(before.length, after.length) - tail - start;
  return { size, atEnd: !after.slice(after.length - tail).trim() };
}

function placeInMarks(offset) {
  const walker = document.createTreeWalker(marks, NodeFilter.SHOW_TEXT);
  for (let node; offset > 0 && (node = walker.nextNode()); offset -= node.length) {
    if (offset <= node.length) return [node, offset];
  }
  return [marks, 0];
}

// One request at a time. The answer for a text that has changed since is dropped.
async function update() {
  if (busy) return;
  busy = true;
  const asked = edits;
  const result = await explain(draft.value).catch((error) => error);
  busy = false;
  if (asked !== edits) return update();
  $("problem").textContent = result instanceof Error ? result.message : "";
  show(result instanceof Error ? null : result);
  form.ariaBusy = "false";
}

async function explain(text) {
  if (!text.trim()) return null;
  const limit = Number(draft.dataset.limit);
  if ([...text].length > limit) {
    throw new Error(`The editor takes up to ${limit.toLocaleString("en")} characters. Use bats explain for more.`);
  }
  const response = await fetch("api/explain", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    // HTML drops a NUL, which would shift the marks.
    body: JSON.stringify({ text: text.toWellFormed().replaceAll("\0", " "), markup: $("markup").value, html: true }),
  }).catch(() => {
    throw new Error("The server does not answer. Start bats serve again, then keep typing: your text is still here.");
  });
  if (response.ok) return response.json();
  throw new Error(response.status === 422 ? (await response.json()).detail : `The server failed (${response.status}).`);
}

// The server has escaped the writer's text in each piece of HTML.
function show(result) {
  latest = result?.complexity == null ? null : result;
  if (drafting || !first) first = latest;
  const unfolded = form.querySelector("details[open]");
  const focused = ["reasons", "hardest"].map($).find((part) => part.contains(document.activeElement));
  if (result) marks.innerHTML = result.html.text;
  else marks.textContent = draft.value;
  for (const part of ["score", "reasons", "hardest"]) $(part).innerHTML = result?.html[part] ?? "";
  form.classList.toggle("scored", Boolean(latest));
  if (!latest) return;

  const choice = [...form.querySelectorAll(".pick")].find((input) => input.value === chosen);
  if (choice) choice.checked = true;
  else chosen = "";
  if (unfolded || choice?.closest("details")) form.querySelector("details")?.toggleAttribute("open", true);
  focused?.querySelector("input:checked, button")?.focus();
  showChange();
}

function showChange() {
  for (const [name, places] of Object.entries(FIGURES)) {
    const [now, was] = [latest, first].map((result) => result[name]?.toFixed(places).replace("-", "−") ?? "–");
    $(name).textContent = now;
    $(name).nextElementSibling.textContent = now === was ? "" : `was ${was}`;
  }
  const [now, was] = [latest, first].map((result) => result.complexity.toFixed(2));
  const [arrow, way] = now < was ? ["▼", "simpler"] : ["▲", "harder"];
  const same = latest === first ? "This is the first draft." : "Same score as the first draft.";
  const change = now === was ? same : `${Math.abs(now - was).toFixed(2)} ${way} than the first draft (${was})`;
  $("change").textContent = now === was ? change : `${arrow} ${change}`;
  $("change").className = now === was ? "muted" : way;
  $("restart").hidden = latest === first && !drafting;
  $("status").textContent = `Complexity ${now}, ${latest.level}. ${change}`;
}

function selectSentence(number) {
  const sentence = marks.querySelector(`[data-number="${number}"]`);
  if (!sentence) return;
  const before = new Range();
  before.setStart(marks, 0);
  before.setEndBefore(sentence);
  const start = before.toString().length;
  draft.focus({ preventScroll: true });
  draft.setSelectionRange(start, start + sentence.textContent.length);
  sentence.scrollIntoView({ block: "center" });
}

// Where the text scrolls by itself, a choice should light something in sight.
function revealSpans(input) {
  const spans = [...marks.querySelectorAll(`.r${input.dataset.index}`)];
  const view = marks.closest(".window").getBoundingClientRect();
  const boxes = spans.map((span) => span.getBoundingClientRect());
  if (!boxes.some((box) => box.bottom > view.top && box.top < view.bottom)) spans[0]?.scrollIntoView({ block: "center" });
}

draft.addEventListener("input", edited);
draft.addEventListener("scroll", () => draft.scrollTo(0, 0));
$("markup").addEventListener("change", schedule);
$("example").addEventListener("click", () => {
  first = null;
  draft.value = $("sample").content.textContent;
  draft.focus();
  edited();
});
$("restart").addEventListener("click", () => {
  [first, drafting] = [latest, false];
  draft.focus({ preventScroll: true });
  showChange();
});
$("reasons").addEventListener("change", ({ target }) => {
  chosen = target.value;
  revealSpans(target);
});
$("hardest").addEventListener("click", ({ target }) => selectSentence(target.closest("button")?.value));
form.addEventListener("submit", (event) => event.preventDefault());
// Nothing is saved anywhere, so leaving would lose the revisions.
addEventListener("beforeunload", (event) => latest && (latest !== first || drafting) && event.preventDefault());
edited();
