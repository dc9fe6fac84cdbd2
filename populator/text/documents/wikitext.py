"""The prose in a wiki page's markup. Templates are not expanded."""

import html
import re
from collections.abc import Set

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from populator.errors import InputError

HIDDEN_LINKS = frozenset({"file", "image", "media", "category"})
"""Links into these namespaces are no part of a sentence."""

MAX_UNCLOSED = 2000
"""For each mark that is never closed, the parser reads the rest of the page again."""

_OPENING = re.compile(r"\{[{|]|\[(?:\[|http)|<(?!(?:br|d[dt]|hr|li|t[dhr])\b)[a-z][^<>]*+(?<!/)>")
_CLOSING = re.compile(r"[}|]\}|\]\]?|</")
_HIDDEN_TAGS = frozenset(
    "ref references table gallery math chem score timeline imagemap syntaxhighlight".split()
)
_LINE_TAGS = frozenset("li dt dd br hr p div blockquote".split())
_TEXT_TEMPLATES = frozenset({"nowrap", "nobr", "lang", "small", "transl", "transliteration"})

_QUOTES_AND_SWITCHES = re.compile(r"'{2,}|__[A-Z]+__")
_LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(-[a-z]+)*")
_LIST_LINE = re.compile(r"^[*#:;].*", re.MULTILINE)
_SOFT_BREAK = re.compile(r"(?<!\n)\n(?!\n)")
_EMPTIED_BRACKETS = re.compile(r" \([ ,;]*\)|(?<=\()[ ,;]+")


def prose_of(wikitext: str, hidden_links: Set[str] = HIDDEN_LINKS) -> str:
    if len(_OPENING.findall(wikitext)) - len(_CLOSING.findall(wikitext)) > MAX_UNCLOSED:
        raise InputError(f"leaves over {MAX_UNCLOSED:,} templates, links or tags unclosed.")
    try:
        # Unbalanced bold and italics derail the parser, so they are left for the end.
        parsed = mwparserfromhell.parse(_LIST_LINE.sub("\\g<0>\n", wikitext), skip_style_tags=True)
        text = _QUOTES_AND_SWITCHES.sub("", _render(parsed, hidden_links))
    except RecursionError:
        raise InputError("nests its markup too deeply.") from None
    return _EMPTIED_BRACKETS.sub("", _SOFT_BREAK.sub(" ", text))


def _render(code: Wikicode | None, hidden_links: Set[str]) -> str:
    return "".join(_render_node(node, hidden_links) for node in code.nodes) if code else ""


def _render_node(node: nodes.Node, hidden_links: Set[str]) -> str:
    match node:
        case nodes.Text():
            return str(node)
        case nodes.HTMLEntity():
            return html.unescape(str(node))
        case nodes.Wikilink():
            prefix, colon, _ = node.title.strip().partition(":")
            is_translation = not node.text and _LANGUAGE_PREFIX.fullmatch(prefix)
            if colon and (prefix.lower() in hidden_links or is_translation):
                return ""
            return _render(node.text or node.title, hidden_links)
        case nodes.ExternalLink():
            return _render(node.title, hidden_links)
        case nodes.Heading():
            return f"\n\n{_render(node.title, hidden_links)}\n\n"
        case nodes.Tag() if (tag := node.tag.strip().lower()) not in _HIDDEN_TAGS:
            return "\n\n" * (tag in _LINE_TAGS) + _render(node.contents, hidden_links)
        case nodes.Template() if node.name.strip().lower() in _TEXT_TEMPLATES:
            unnamed = [parameter.value for parameter in node.params if not parameter.showkey]
            return _render(unnamed[-1], hidden_links) if unnamed else ""
    return ""
