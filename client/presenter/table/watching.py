"""A television is nobody, so it is offered nothing that a person at the table would do."""

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Description, LobbyPage

_FOR_WATCHING = ("menu", "help", "scores", "standings", "next", "recap", "last_result")


def only_for_watching(description: Description) -> Description:
    page = description.page
    return replace(
        description,
        page=replace(page, items=(), more_options=()) if isinstance(page, LobbyPage) else page,
        commands=tuple(offer for offer in description.commands if offer.name in _FOR_WATCHING),
        say=None,
        reactions=(),
    )
