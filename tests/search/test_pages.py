"""Every name resolves to a loopback server of the test's own, so that a broken guard reaches nothing else."""

import gzip
import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace

import pytest

from benchmarks.search.loopback import Response, Server
from populator.errors import InputError
from populator.search.pages import Access, fetch_page, fetch_site
from populator.search.pages.fetcher import MAX_PAGE_BYTES
from populator.search.pages.guard import is_public

ACCESS = Access(allow_private={"site.test"}, pause=0, resolve=lambda host: ["127.0.0.1"])


def html(text, **headers):
    return Response(text.encode(), headers={"Content-Type": "text/html; charset=utf-8", **headers})


def links(*targets):
    return html("".join(f'<a href="{target}">link</a>' for target in targets))


def redirect(target):
    return Response(b"", 302, {"Location": target})


@pytest.fixture
def site(resources):
    """Serve `site.pages`, and note in `site.asked` the host and path of each request."""

    def respond(request):
        server.asked.append(request.headers["Host"].partition(":")[0] + request.path)
        return server.pages.get(request.path, Response(b"", 404))

    server = resources.enter_context(Server(respond))
    server.pages, server.asked = {}, []
    server.at = lambda path, host="site.test": f"http://{host}:{server.server_port}{path}"
    return server


def test_only_global_unicast_addresses_are_public():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 240.0.0.1
        :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 2002:a00:1:: 64:ff9b::a00:1"""
    assert [address for address in private.split() if is_public(address)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"]))


def test_a_private_host_is_refused_unless_allowed(site):
    site.pages["/"] = html("Café")
    with pytest.raises(InputError, match=r"private network.*--allow-private"):
        fetch_page(site.at("/"), replace(ACCESS, allow_private=False))
    assert site.asked == []
    assert fetch_page(site.at("/#top"), replace(ACCESS, allow_private=True))[:2] == (site.at("/"), "Café")


def test_one_private_address_among_public_ones_is_enough_to_refuse():
    with pytest.raises(InputError, match="private network"):
        Access(resolve=lambda host: ["93.184.216.34", "127.0.0.1"]).addresses("mixed.test")


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
def test_a_redirect_is_checked_like_the_first_address(site, path):
    site.pages[path] = redirect(site.at("/secret", "inner.test"))
    with pytest.raises(InputError, match=r"inner\.test is on this machine"):
        fetch_page(site.at("/"), ACCESS)
    assert not any(request.startswith("inner") for request in site.asked)


def test_a_name_is_resolved_once_for_each_connection(site):
    site.pages = {"/robots.txt": html(""), "/": html("here")}
    answers = [["127.0.0.1"]]
    assert fetch_page(site.at("/"), replace(ACCESS, resolve=lambda host: answers.pop())).text == "here"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Response(b"", 404), "HTTP 404"),
        (redirect("/"), "redirects more than"),
        (redirect("ftp://site.test/"), "Only http and https"),
        (Response(b"%PDF", headers={"Content-Type": "application/pdf"}), "not a web page"),
        (Response(b"a" * (MAX_PAGE_BYTES + 1)), "over the limit"),
        (
            Response(gzip.compress(bytes(MAX_PAGE_BYTES * 2), 1), 200, {"Content-Encoding": "gzip"}),
            "the limit",
        ),
        (Response(b"not gzip", headers={"Content-Encoding": "gzip"}), "cannot be fetched"),
    ],
)
def test_a_bad_reply_is_one_clear_error(site, reply, message):
    site.pages["/"] = reply
    with pytest.raises(InputError, match=message):
        fetch_page(site.at("/"), ACCESS)


@pytest.mark.parametrize(
    "address", ["", "ftp://site.test/", "http://", "http://[", "http://me:pw@site.test/"]
)
def test_other_addresses_are_refused_without_a_look_up(address):
    with pytest.raises(InputError, match=r"http and https|password"):
        fetch_page(address, replace(ACCESS, resolve=pytest.fail))


def test_text_is_unpacked_and_decoded(site):
    headers = {"Content-Type": "text/plain; charset=koi8-r", "Content-Encoding": "gzip"}
    site.pages["/"] = Response(gzip.compress("борщ".encode("koi8-r")), headers=headers)
    page = fetch_page(site.at("/"), ACCESS)
    assert (page.text, page.is_html) == ("борщ", False)


def test_trickling_headers_run_out_of_time():
    def trickle():
        with listener.accept()[0] as connection, suppress(OSError):
            connection.sendall(b"HTTP/1.1 200 OK\r\n")
            for _ in range(200):
                connection.sendall(b"X: y\r\n")
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, daemon=True).start()
        with pytest.raises(InputError, match=r"within 0\.2 seconds"):
            fetch_page(f"http://site.test:{listener.getsockname()[1]}/", replace(ACCESS, seconds=0.2))


def test_a_crawl_stays_on_the_site_and_obeys_robots(site):
    elsewhere = site.at("/soups/away", "other.test")
    site.pages = {
        "/robots.txt": html("User-agent: *\nDisallow: /*draft"),
        "/soups/": links("/about", "leek#top", "leek", "a-draft", "moved", "a.jpg", "mailto:x", elsewhere),
        "/soups/leek": links("pea", "./"),
        "/soups/moved": redirect("/soups/b-draft"),
        "/soups/pea": html("pea"),
        "/about": html("about"),
    }
    found = [page.url for page in fetch_site(site.at("/soups/"), 20, replace(ACCESS, allow_private=True))]
    assert found == list(map(site.at, ["/soups/", "/soups/leek", "/soups/pea", "/about"]))
    assert not [request for request in site.asked if any(s in request for s in ("draft", "jpg", "other"))]
    with pytest.raises(InputError, match=r"robots\.txt forbids"):
        fetch_page(site.at("/soups/a-draft"), ACCESS)


def test_a_crawl_is_bounded_even_when_pages_fail(site):
    site.pages["/"] = links(*map(str, range(50)))
    assert len(list(fetch_site(site.at("/"), 5, ACCESS))) == 1
    assert len(site.asked) == 1 + 5
    with pytest.raises(InputError, match="from 1 to 500"):
        list(fetch_site(site.at("/"), 501, ACCESS))


def test_nothing_is_fetched_while_robots_txt_fails(site):
    site.pages = {"/robots.txt": Response(b"", 503), "/": html("here")}
    with pytest.raises(InputError, match="HTTP 503"):
        fetch_page(site.at("/"), ACCESS)
    assert site.asked == ["site.test/robots.txt"]
