"""What `/openapi.json` says of each route, held against the server."""

import pytest


@pytest.fixture
def reference(client):
    return client.get("/openapi.json").json()


def operations(reference):
    """In the order of the page, where an upload comes before its download."""
    for path, methods in reference["paths"].items():
        for method, operation in methods.items():
            yield method, path, operation


def resolved(reference, schema):
    name = schema.get("$ref", "").rpartition("/")[2]
    return reference["components"]["schemas"].get(name, schema)


def example_request(reference, method, path, operation):
    """What the page fills in. Where it has no example it would make one up, so that is an error."""
    given = {"path": {}, "query": {}}
    for each in operation.get("parameters", []):
        if each["required"] or "examples" in each:
            given[each["in"]][each["name"]] = next(iter(each["examples"].values()))["value"]
    request = {"method": method, "url": path.format(**given["path"]), "params": given["query"]}
    if "requestBody" not in operation:
        return request
    media_type, content = next(iter(operation["requestBody"]["content"].items()))
    if media_type != "application/json":
        return request | {"content": content["example"], "headers": {"Content-Type": media_type}}
    schema = resolved(reference, content["schema"])
    if "examples" in schema:
        return request | {"json": schema["examples"][0]}
    fields = schema["properties"].items()
    body = {
        name: one["examples"][0] if "examples" in one else one["default"] for name, one in fields
    }
    return request | {"json": body}


def assert_described(reference, operation, reply):
    replies = operation["responses"]
    described = replies.get(str(reply.status_code)) or replies["4XX"]
    schema = resolved(reference, described["content"]["application/json"]["schema"])
    assert {name: field["type"] for name, field in schema["properties"].items()} == {
        name: {str: "string", list: "array"}[type(value)] for name, value in reply.json().items()
    }


def test_every_example_of_every_route_is_answered(client, reference):
    for method, path, operation in operations(reference):
        reply = client.request(**example_request(reference, method, path, operation))
        assert reply.status_code == 200, (method, path, reply.text)


def test_refusals_have_the_schema_that_each_route_states(client, reference):
    for method, path, operation in operations(reference):
        foreign = client.request(method, path, headers={"Origin": "null"})
        assert foreign.status_code == 403
        if "parameters" in operation or "requestBody" in operation:
            # The path still has its braces, and there is no seed and no body.
            bad = client.request(method, path, params={"count": "many"})
            assert bad.status_code == 422, path
            assert_described(reference, operation, bad)
        assert_described(reference, operation, foreign)
