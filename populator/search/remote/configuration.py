"""Addresses, keys and limits, as the user gives them."""

import math
import os

import httpx

from populator.errors import InputError


def parse_address(address: str, example: str) -> httpx.URL:
    """Read a service's address. No message repeats it, since it may hold a password."""
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 2**16:
        raise InputError(f"This engine needs an http or https address, as in {example}")
    if url.userinfo:
        raise InputError(
            "An engine's address is stored with the run, so it must not hold a user name or password. "
            "For OpenSearch, set OPENSEARCH_USER and OPENSEARCH_PASSWORD."
        )
    return url


def plain_address(address: str, example: str) -> httpx.URL:
    """Read an address that takes no options."""
    url = parse_address(address, example)
    if url.query:
        raise InputError(f"Leave out the '?' and what follows it, as in {example}")
    return url


def header_setting(variable: str) -> str:
    """Return an environment variable that is to be sent in a header, or "" if it is unset."""
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise InputError(f"{variable} holds a line break or a character that is not ASCII. Set it again.")
    return value


def required_key(variable: str, service: str) -> str:
    if key := header_setting(variable):
        return key
    raise InputError(f"{service} needs an API key. Put it in the environment variable {variable}.")


def number_setting(variable: str, default: float) -> float:
    try:
        number = float(os.environ.get(variable) or default)
    except ValueError:
        number = math.nan
    if not number > 0:
        raise InputError(f"{variable} must be a number above 0, not '{os.environ[variable]}'.")
    return number
