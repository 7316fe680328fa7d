"""A typed flow as text that fits in an address, so that the studio has nothing to store."""

import base64
import functools
import hashlib
import json
import zlib
from collections.abc import Mapping
from typing import Any

from levelsmith.core.errors import InputError
from levelsmith.core.settings.files import parse_json, parse_toml
from levelsmith.dungeon import Flow
from levelsmith.dungeon.flows.reading import read_flow
from levelsmith.studio.worlds.dungeon.limits import refuse_too_many_rooms
from levelsmith.studio.worlds.spec import LONGEST_FLOW_CODE

_LARGEST_FLOW = 2**19
_TOO_LARGE = "this flow is too large for an address; build it with the generate command"


def code_of(flow: Flow) -> str:
    """Its JSON, compressed with zlib, in the Base64 of addresses and without padding."""
    text = json.dumps(flow.as_json(), separators=(",", ":")).encode()
    code = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(code) > LONGEST_FLOW_CODE or len(text) > _LARGEST_FLOW:
        raise InputError(_TOO_LARGE)
    return code


@functools.lru_cache(32)
def flow_of(code: str) -> Flow:
    """The flow is well formed, but it is not yet proved."""
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(code + "==")
        values = json.loads(inflater.decompress(packed, _LARGEST_FLOW))
    except (ValueError, RecursionError, zlib.error):
        values = None
    if values is None or not inflater.eof:
        raise InputError("flow: this is no flow's code; the link may have been cut short")
    return _draft(values)


def read_edited(edited: Mapping[str, Any] | str) -> Flow:
    """A flow from its values, or from the text of a TOML or JSON file. It is not yet proved."""
    if not isinstance(edited, str):
        return _draft(edited)
    if len(edited) > _LARGEST_FLOW:
        raise InputError(_TOO_LARGE)
    text = edited.removeprefix("\N{BYTE ORDER MARK}")
    parse = parse_json if text.lstrip().startswith("{") else parse_toml
    return _draft(parse(text, "the flow"))


def flow_name(flow: Flow) -> str:
    """What settings and outputs call a typed flow, and what it downloads as."""
    return f"flow-{hashlib.sha256(flow.as_toml().encode()).hexdigest()[:8]}.toml"


def _draft(values: object) -> Flow:
    flow = read_flow(values, is_draft=True)
    refuse_too_many_rooms(len(flow.rooms))
    return flow
