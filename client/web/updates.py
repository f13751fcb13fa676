"""What a page is sent of its presenter. After the first time, that is only what has changed."""

from collections.abc import Callable

import msgspec
from msgspec.structs import asdict, replace

from kinapa.client.presenter.core.description import Description, GamePage
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.web import messages

LINES_SENT = 30  # of the log, and of the chat


def preferences_in(settings: Settings) -> messages.Preferences:
    return msgspec.convert(asdict(settings.chosen), messages.Preferences)


def hand_answer_in(description: Description) -> messages.HandAnswer | None:
    page = description.page
    if isinstance(page, GamePage) and page.count and page.count.answer:
        return messages.HandAnswer(page.count.id, page.count.answer.raised)
    return None


class PageUpdates:
    def __init__(
        self,
        send: Callable[[messages.GatewayMessage], None],
        labels: Callable[[Texts], dict[str, str]],
    ) -> None:
        self._send, self._labels = send, labels
        self._language = ""
        self._messages: dict[type, messages.GatewayMessage] = {}
        self._fields: dict[str, object] = {}

    def send_if_changed(self, message: messages.GatewayMessage | None) -> None:
        if message and self._messages.get(type(message)) != message:
            self._messages[type(message)] = message
            self._send(message)

    def send_labels(self, texts: Texts) -> None:
        if texts.language != self._language:
            self._language = texts.language
            self._send(messages.Labels(texts.language, self._labels(texts)))

    def send_description(self, description: Description, shift: float) -> None:
        log, chat = description.log[-LINES_SENT:], description.chat[-LINES_SENT:]
        before, self._fields = self._fields, asdict(replace(description, log=log, chat=chat))
        changed = {
            key: value for key, value in self._fields.items() if before.get(key, ...) != value
        }
        self._send(messages.Show(changed, round(shift, 3)))
