"""A client's stay at a table, with no I/O. Fronts import it from here."""

from kinapa.client.session.joining import JoinDetails as JoinDetails
from kinapa.client.session.news import Change as Change
from kinapa.client.session.news import LocalError as LocalError
from kinapa.client.session.news import News as News
from kinapa.client.session.session import Session as Session
