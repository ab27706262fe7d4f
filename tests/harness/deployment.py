"""The back ends that the suite runs on, each as a set of nodes behind a round-robin balancer."""

from contextlib import closing, contextmanager
from itertools import cycle

from .messages import PUBLIC
from .node import Node


class Deployment:
    def __init__(self, nodes):
        self.nodes = nodes
        self._turns = cycle(nodes)

    def connect(self, side=PUBLIC):
        return next(self._turns).connect(side)

    def send(self, request):
        return next(self._turns).send(request)

    def start(self):
        for node in self.nodes:
            node.start()

    def stop(self):
        for node in self.nodes:
            node.stop()

    def kill(self):
        for node in self.nodes:
            node.kill()

    def crash_and_restart(self):
        self.kill()
        self.start()


@contextmanager
def embedded(folder, clock, settings):
    with closing(Node(folder / "node", clock, settings)) as node:
        yield Deployment([node])


# A back end starts its stores, yields nodes that are not started yet, and ends every process on exit.
BACK_ENDS = {"embedded": embedded}
