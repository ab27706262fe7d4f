"""A JSON client for one role: its port, path prefix and credential."""

from urllib.parse import urlencode

from .messages import json_request


class Client:
    def __init__(self, deployment, side, prefix, bearer=None):
        self._deployment = deployment
        self._side = side
        self._prefix = prefix
        self._bearer = bearer

    def request(self, method, path, body=None, key=None, **query):
        """Builds without sending. A body of bytes goes as it is; anything else becomes JSON."""
        target = f"{self._prefix}/{path}" + (f"?{urlencode(query)}" if query else "")
        request = json_request(self._side, method, target, body, self._bearer)
        return request if key is None else request.with_headers({"Idempotency-Key": key})

    def send(self, request):
        return self._deployment.send(request)

    def get(self, path, **query):
        return self.send(self.request("GET", path, **query))

    def post(self, path, body=None, key=None, **query):
        return self.send(self.request("POST", path, {} if body is None else body, key, **query))

    def put(self, path, body=None, **query):
        return self.send(self.request("PUT", path, {} if body is None else body, **query))

    def delete(self, path, **query):
        return self.send(self.request("DELETE", path, **query))

    def pages(self, path, **query):
        page = self.get(path, **query).ok()
        yield page["items"]
        while page["next"] is not None:
            page = self.get(path, **query, cursor=page["next"]).ok()
            yield page["items"]

    def list(self, path, **query):
        return [item for page in self.pages(path, **query) for item in page]


def ids(objects):
    return [each["id"] for each in objects]


def pick(document, *names):
    return tuple(document[name] for name in names)
