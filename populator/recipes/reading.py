"""Reading recipes from files, addresses and content."""

import re
from pathlib import Path

from populator.errors import InputError
from populator.recipes.records import Recipe
from populator.recipes.sources.drafts import Source, recipe_from
from populator.recipes.sources.layout import layout_drafts
from populator.recipes.sources.pages import page_drafts
from populator.recipes.sources.text_lines import text_lines
from populator.tables import FilePath, decode_text, read_bytes

MAX_BYTES = 20 << 20

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_PAGE = re.compile(r"(?i)<(?:!doctype html|html|body|script)[\s>]")
_BLOCK_TAG = re.compile(r"(?i)</?(?:br|div|[uo]l|li|p|pre|h[1-6]|tr)[\s/>]")


def is_address(source: object) -> bool:
    return isinstance(source, str) and bool(_ADDRESS.match(source))


def recipes_in(content: str | bytes, source: str = "") -> list[Recipe]:
    """Return the recipes in a page or a text, if any. `source` is its address or name; nothing is fetched."""
    if len(content) > MAX_BYTES:
        raise InputError(f"is over the limit of {MAX_BYTES >> 20} MB for a recipe file. Split it.", source)
    if isinstance(content, bytes):
        content = decode_text(content, source)
    content = content.replace("\r\n", "\n").removeprefix("\ufeff")
    if _is_html(content):
        drafts, read_from = page_drafts(content, source)
    else:
        drafts, read_from = layout_drafts(text_lines(content), is_page=False), "text"
    origin = Source(source, content)
    return [recipe_from(draft, origin, read_from) for draft in drafts]


def read_recipes(source: FilePath, *, allow_private: bool = False) -> list[Recipe]:
    """Return the recipes in a file or at an address. It is an error if there are none."""
    if is_address(source):
        from populator.search.pages import Access, fetch_page

        page = fetch_page(str(source), Access(allow_private=allow_private))
        recipes = recipes_in(page.text, page.url)
    else:
        text = decode_text(read_bytes(source, MAX_BYTES), source)
        recipes = recipes_in(text, str(Path(source).resolve()))
    if not recipes:
        raise InputError('holds no recipe. One needs a list of ingredients, such as "2 cups flour".', source)
    return recipes


def _is_html(content: str) -> bool:
    """Markdown may hold a few tags."""
    return bool(_PAGE.search(content)) or 3 * len(_BLOCK_TAG.findall(content)) > content.count("\n")
