"""A scripted model, for tests of faults that a real model cannot be made to show on demand."""

import json

from saiten.core import Answer, Model, Reply, Usage


class ScriptedModel(Model):
    """Gives its replies in order, and the last one from then on.

    A reply is text, a dict (sent as JSON), a `Reply`, an exception to raise, or a function of the
    request that returns one of those.
    """

    def __init__(self, *replies, name="scripted"):
        self.name = name
        self.replies = replies
        self.requests = []

    async def complete(self, request):
        reply = self.replies[min(len(self.requests), len(self.replies) - 1)]
        self.requests.append(request)
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, BaseException):
            raise reply
        if isinstance(reply, dict):
            reply = json.dumps(reply, ensure_ascii=False)
        return reply if isinstance(reply, Reply) else Reply(Answer(reply), usage=Usage(10, 2))
