import bz2
import gzip
import json
import lzma
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from populator.errors import InputError
from populator.text.documents import document, lines, read_documents
from populator.text.documents.plain import unwrap
from populator.text.documents.wikitext import prose_of
from populator.text.sentences import split_sentences

SENTENCES = [
    "Chains such as Blue Harbor Pizza Kitchen, Taco Town and Molly’s have opened in São Tomé.",
    "They compete with the well-known Café Royal, which Mr. Quill founded in 1998.",
]
PROSE = " ".join(SENTENCES)
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<siteinfo><base>https://example.org/wiki/Main_Page</base>
<namespaces><namespace key="6">Datei</namespace></namespaces></siteinfo>
<page><title>Eating out</title><ns>0</ns>
<revision><text>Old text.</text></revision><revision><text>[[Datei:a.png|A view]]{}</text></revision></page>
<page><title>Dining</title><ns>0</ns><redirect/><revision><text>#REDIRECT</text></revision></page>
<page><title>Talk:Eating out</title><ns>1</ns><revision><text>Chatter.</text></revision></page>
</mediawiki>"""
WRAPPED = textwrap.fill(PROSE, 50)
FILES = {
    "Eating_out.txt": WRAPPED + "\n",
    "a.md": f"---\ntitle: 'Eating out'\n---\n{WRAPPED.replace('Taco', '[*Taco*](x)')}\n\n```\ncode()\n```\n",
    "a.html": "<title>Eating out</title><script>x()</script><nav>Home</nav><p>"
    + WRAPPED.replace("Taco", "<b>Ta</b>co").replace("é", "&eacute;"),
    "a.jsonl": json.dumps({"title": "Eating out", "text": WRAPPED}, ensure_ascii=False) + "\n\n",
}
FILES = {name: text.replace("well-\n", "\nwell-") for name, text in FILES.items()}


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(title, split_sentences(text)) for text, title, _ in read_documents([path], **options)]

    return write_and_read


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_format_reads_the_same_however_it_was_saved(read, name, encoding, newline):
    assert read(name, FILES[name].replace("\n", newline).encode(encoding)) == [("Eating out", SENTENCES)]


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".BZ2", bz2), (".xz", lzma)])
def test_compressed_files_are_read_and_cut_ones_refused(read, suffix, module):
    packed = module.compress(DUMP.format(PROSE).encode())
    assert read(f"pages.xml-p1p99{suffix}", packed) == [("Eating out", SENTENCES)]
    for damaged in (packed[:-30], b"not compressed"):
        with pytest.raises(InputError, match=f"pages.xml{suffix}: cannot be read"):
            read(f"pages.xml{suffix}", damaged)


def test_a_dump_gives_each_article_its_address(tmp_path):
    (tmp_path / "pages.xml").write_text(DUMP.format("Text."))
    assert [article.url for article in read_documents([tmp_path])] == ["https://example.org/wiki/Eating_out"]


@pytest.mark.parametrize(
    ("wikitext", "sentences"),
    [
        (
            "{{Infobox|a={{b}}}}\n'''Lima''' ({{IPA|x}}) is a [[city|town]]\nin [[Peru]].",
            ["Lima is a town in Peru."],
        ),
        ("A<ref>B [[c]]</ref> &amp; {{lang|es|Río}}<!-- no --> [http://a.b too].", ["A & Río too."]),
        ("== Rivers ==\n* [[Nile]]\n* Congo\nBoth flow.", ["Rivers", "Nile", "Congo", "Both flow."]),
        ("[[File:a.png|thumb|A [[b]]]]\n{|\n| cell\n|}\nEnd.\n[[Category:X]] [[fr:Fin]]", ["End."]),
        ("See [[Star Wars: Rebels]] and ''half an italic.", ["See Star Wars: Rebels and half an italic."]),
    ],
)
def test_wiki_markup_leaves_the_prose(wikitext, sentences):
    assert split_sentences(prose_of(wikitext)) == sentences


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.html",
            "<h1>Rivers</h1><ul><li>Nile<li>Congo</ul><table><tr><td>Lima<td>Peru<tr><td>Oslo<td>Norway",
        ),
        ("a.md", "Rivers\n===\n- Nile\n- Congo\n\n| Lima | Peru |\n|--|--|\n| Oslo | Norway |\n"),
    ],
)
def test_headings_items_and_cells_do_not_run_together(read, name, content):
    assert read(name, content) == [("Rivers", ["Rivers", "Nile", "Congo", "Lima | Peru", "Oslo | Norway"])]


@given(st.integers(40, 120), st.integers(1, 6), st.sampled_from(["", "    "]))
def test_wrapping_at_any_width_changes_no_sentence(width, repeats, indent):
    wrapped = textwrap.fill(
        " ".join([PROSE] * repeats), width, initial_indent=indent, subsequent_indent=indent
    )
    assert split_sentences(unwrap(wrapped)) == SENTENCES * repeats


@pytest.mark.parametrize(
    "text",
    [
        "Democratic Republic of the Congo\nSaint Vincent and the Grenadines\nPeru",
        "Countries that we visited last year:\nPeru\nChile\nmango\npapaya",
        "Visits\nWe went to Peru and to Chile in the spring.\nit rained on every day of that long trip.",
        "Bring these things along for the trip:\n- a hat that keeps off the sun\n- a map of the coast",
    ],
)
def test_lines_that_were_meant_as_lines_stay_apart(text):
    assert split_sentences(unwrap(text)) == text.splitlines()


@given(st.text("ab .,-\n"))
def test_unwrapping_only_changes_spacing(text):
    assert "".join(unwrap(text).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "Cut', "not valid JSON"),
        ('["a"]', "not a JSON object"),
        ('{"abstract": "a"}', "no text field, only: abstract"),
        ('{"text": ["a"]}', "'text' is not text"),
        ("[" * 5000, "not valid JSON"),
    ],
    ids=lambda text: text[:12],
)
def test_a_malformed_line_is_reported_with_its_place_or_skipped_on_request(read, caplog, line, message):
    content = f'{{"text": "One."}}\n\n{line}\n{{"Body": "Two.", "title": 1756}}\n'
    with pytest.raises(InputError, match=f"a.jsonl, line 3: .*{message}"):
        read("a.jsonl", content)
    assert read("a.jsonl", content, skip_malformed=True) == [("", ["One."]), ("1756", ["Two."])]
    assert "a.jsonl, line 3" in caplog.text


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "<mediawiki>\n<page>\n</mediawiki>", "a.xml, line 3: is not well-formed"),
        ("a.xml", f'<!DOCTYPE m [<!ENTITY e0 "ha">{ENTITIES}]><mediawiki>&e9;</mediawiki>', "amplification"),
        ("a.xml", "<rss/>", "not a MediaWiki dump"),
        ("a.pdf", "%PDF-1.7", ".pdf files cannot be read. Supported: .txt"),
        ("a.txt", b"PK\x03\x04\x00\x00", "not text"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "not text"),
    ],
    ids=range(6),
)
def test_other_files_are_refused_with_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_typesetting_entities_do_not_split_names(read):
    assert read("a.html", "New&nbsp;York and Johan&shy;nesburg") == [("a", ["New York and Johannesburg"])]


def test_deep_nesting_is_read_up_to_a_limit(read):
    assert read("a.html", "<div>" * 1900 + "Text.") == [("a", ["Text."])]
    with pytest.raises(InputError, match="2,000 deep"):
        read("a.html", "<span></x>" * 50_000)
    assert read("a.xml", DUMP.format("{{lang|" * 300 + "}}" * 300 + " Text."))[0][1][-1].endswith("Text.")


def test_large_files_are_streamed_and_large_documents_refused(read, monkeypatch):
    for module in (document, lines):
        monkeypatch.setattr(module, "MAX_DOCUMENT_BYTES", 300)
    line = FILES["a.jsonl"]
    assert read("a.jsonl", (line * 5).encode("utf-8-sig")) == [("Eating out", SENTENCES)] * 5
    with pytest.raises(InputError, match="line 5: is not UTF-8"):
        read("a.jsonl", (line * 2).encode() + line.encode("cp1252"))
    for name in ("a.jsonl", "a.html"):
        with pytest.raises(InputError, match="over the limit"):
            read(name, "x" * 1000)


def test_a_long_text_comes_in_parts_that_cut_no_paragraph(read):
    parts = read("book.txt", f"{WRAPPED}\n\n" * 8000)
    assert len(parts) == 2
    assert {sentence for _, sentences in parts for sentence in sentences} == set(SENTENCES)


def test_a_folder_is_read_in_order_of_name_once_with_progress(tmp_path, caplog):
    for name in ["b.txt", "a/z.txt", ".git/c.txt", "photo.jpg"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Text.")
    (tmp_path / "a/loop").symlink_to(tmp_path)
    caplog.set_level("INFO", "populator")
    progress = []
    documents = read_documents([tmp_path, tmp_path / "b.txt"], lambda *state: progress.append(state))
    assert [each.title for each in documents] == ["z", "b"]
    assert progress == [(5, 10), (10, 10), (10, 10)]
    assert ".jpg (1)" in caplog.text


def test_a_wrong_path_is_refused_before_anything_is_read(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_documents([tmp_path / "missing.txt"])
    with pytest.raises(InputError, match="holds no documents"):
        read_documents([tmp_path])
