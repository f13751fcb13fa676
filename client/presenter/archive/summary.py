"""A league's summary of the day or the week, one key from being pasted into a chat."""

from functools import partial

from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.core.description import Description, ListPage, Text
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts.summary import summary_lines
from kinapa.protocol.text import printable
from kinapa.storage.period import Period, PeriodSummary, summarise_period

DAY, WEEK = 1, 7


class SummaryFlow(ArchiveFlow):
    def __init__(self, presenter: Presenter, access: Access, league: str) -> None:
        super().__init__(presenter, access)
        self._league = league
        self._show(WEEK)

    def describe(self, draft: Draft) -> Description:
        _, weekly = self.texts, self._days == WEEK
        lines = list(summary_lines(self._summary, _)) if self._summary else []
        text, heading = "\n".join(lines), _("The last seven days") if weekly else _("Today")
        shown = tuple(Text(printable(line)) for line in lines)
        page = ListPage(f"summary/{self._days}", heading, None, self.progress, shown, to_copy=text)
        other = partial(self._show, DAY if weekly else WEEK)
        commands = (
            *([draft.offer("copy", _("copy"), partial(self._copy, text), "c")] if text else []),
            draft.offer("period", _("today") if weekly else _("the week"), other, "d"),
            self.back(draft),
        )
        return Description(page, _("Summary"), commands)

    def _show(self, days: int) -> None:
        self._days = days
        self._summary: PeriodSummary | None = None
        period = Period.ending(self.archive.today(), days)
        self.work_out(summarise_period(self.archive, self._league, period), self._take)

    def _take(self, summary: PeriodSummary) -> None:
        self._summary = summary

    def _copy(self, text: str) -> None:
        _ = self.texts
        self.presenter.copy(text)
        self.presenter.notify(_("Copied. If nothing pastes, select the lines by hand."), "good")
