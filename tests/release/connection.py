"""A released client's end of a connection to our server, with no client behind it."""

from tests.release.wire import frame, unframe

DELAY = 0.0005


class ReleasedConnection:
    """It decodes every frame as the release would, and answers pings.

    `reports` has all that it was sent, and `last` the latest of each type.
    """

    def __init__(self, release, clock, accept):
        self.decoder, self.clock = release.decoder, clock
        self.reports, self.last = [], {}
        self.peer = accept(self)

    def write(self, data):
        for report in filter(None, map(self.decoder.report, unframe(data))):
            self.last[report["type"]] = report
            if report["type"] == "ping":
                self.send({"type": "pong", "at": report["at"]})
            else:
                self.reports.append(report)

    def close(self):
        self.clock.call_later(DELAY, self.peer.close)

    def send(self, request):
        self.clock.call_later(DELAY, lambda: self.peer.receive(frame(request)))
