"""What a site's builder replaces before Markdown is read: Hugo, Liquid and Jinja tags, and the JavaScript in MDX."""

import re

from bats.text.draft import Draft
from bats.text.markups import signs
from bats.text.markups.patterns import between, braces

_UNSHOWN = "(?:highlight|comment|code|codeblock|mermaid|katex|math|capture|macro)"
_UNSHOWN_BLOCK = between(rf"\{{\{{?[<%]-?[ ]*+{_UNSHOWN}[ >%]", rf"\{{\{{?[<%]-?[ ]*+(?:/[ ]?|end){_UNSHOWN}")
_SAMPLE = "(?:Code|CodeBlock|Mermaid|Math)"
_TEMPLATE = re.compile(
    rf"""
      (?P<code>``[^`\n]++``|`[^`\n]++`)
    | (?P<dropped>
          {_UNSHOWN_BLOCK} [^{{}}\n]*+ \}}{{1,2}}
        | {between(r"[{]/[*]", r"[*]/[}]")}
        | \{{\#\s [^{{}}]* \#\}}
        | \{{% (?:(?!\{{%|%\}}|\n\n)[\s\S])*+ %\}}
        | (?<=data:)[\w/+.;=-]{{0,60}}base64,[A-Za-z0-9+/=]++ | (?<=\]\()[^\s()]{{500,}}+
      )
    | \{{\{{[<%] \s*+ (?P<shortcode>/?[ ]?[\w/-]*+) (?:(?!\{{\{{[<%]|[>%]\}}\}})[\s\S])*+ [>%]\}}\}}
    | (?P<variable> \{{\{{ (?:[^{{}}\n]++|\n(?!\n))*+ \}}\}} )
    | (?P<sample> {between(f"<{_SAMPLE}(?:[ ][^<>]*+)?(?<!/)>", f"</{_SAMPLE}>")} )
    """,
    re.VERBOSE,
)
_CLOSING_SHORTCODE = re.compile(r"\{\{[<%]\s*+/ ?([\w/-]++)")
_JSX_TAG = re.compile(
    rf"""<[A-Za-z][\w.]*+
    (?P<attributes> (?: \s++ (?: [\w:-]++ (?:=(?:"[^"]*+"|'[^']*+'|{braces(6)}))? | {braces(2)} ) )++ ) \s*+ /?>""",
    re.VERBOSE,
)
_BRACKETED_SPAN = re.compile(r"(?<=\])(?=\{[.#]|\{[\w-]++=)")


def drop_templates(draft: Draft) -> None:
    if "={" in draft.text or "{..." in draft.text:
        tags = (tag for tag in _JSX_TAG.finditer(draft.text) if "{" in tag["attributes"])
        draft.edit(("", *tag.span("attributes")) for tag in tags)
    paired = set(_CLOSING_SHORTCODE.findall(draft.text))
    found = (match for match in _TEMPLATE.finditer(draft.text) if not match["code"])
    draft.edit((_replacement(match, paired), *match.span()) for match in found)
    if "]{" in draft.text:
        draft.sub(_BRACKETED_SPAN, "()")  # Pandoc's `[text]{.class}` then reads as a link


def _replacement(found: re.Match[str], paired: set[str]) -> str:
    """A tag that prints something in a sentence stands for a word. Others only arrange the text."""
    if found["variable"] or found["sample"]:
        return signs.CODE
    if found["dropped"] or found["shortcode"].lstrip("/ ") in paired:
        return ""
    previous, following = found.string[found.start() - 1 : found.start()], found.string[found.end() : found.end() + 1]
    is_alone = previous in "\n" and following in "\n"
    return "" if is_alone else signs.CODE
