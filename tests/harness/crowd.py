"""Many requests in flight together, each on its own connection."""

from collections import Counter
from contextlib import ExitStack

from .waiting import eventually


class Crowd(ExitStack):
    """Connects everyone first, then sends every request before any reply is read."""

    def __init__(self, deployment, requests):
        super().__init__()
        self._connections = [self.enter_context(deployment.connect(request.side)) for request in requests]
        for connection, data in zip(self._connections, [request.encode() for request in requests]):
            connection.write(data)

    def replies(self):
        return [connection.read_reply() for connection in self._connections]

    def surviving_replies(self):
        """As `replies`, with None where the server went away without answering."""
        return [self._reply_or_none(connection) for connection in self._connections]

    @staticmethod
    def _reply_or_none(connection):
        try:
            return connection.read_reply()
        except ConnectionError:
            return None


def rush(deployment, requests):
    """The final replies. As a real client does, it repeats a keyed request that is queued or met `busy`."""
    with Crowd(deployment, requests) as crowd:
        replies = crowd.replies()

    def repeat_undecided():
        undecided = [
            index
            for index, reply in enumerate(replies)
            if reply.status in (202, 503) and "Idempotency-Key" in requests[index].headers
        ]
        for index in undecided:
            replies[index] = deployment.send(requests[index])
        return len(undecided)

    eventually(repeat_undecided, 0)
    return replies


def outcomes(replies):
    return Counter(reply.outcome for reply in replies)


def orders_won(replies):
    return [reply.json for reply in replies if reply.status == 201]
