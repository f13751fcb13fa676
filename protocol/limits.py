"""Every limit on what a peer may do, each well above real use. docs/hosting.md lists them."""

import sys

REQUEST_BYTES = 64 * 1024
REPORT_BYTES = 1024 * 1024
UNREAD_BYTES = 2 * 1024 * 1024
NESTING = 16
# A packed snapshot must fit in an heir's hello.
SNAPSHOT_BYTES, SNAPSHOT_UNPACKED_BYTES = 32 * 1024, 1024 * 1024

NAME_CHARS = 24
CHAT_CHARS = 300
PASTE_CHARS = 400  # in any other field
LONGEST_SECONDS = 86_400

HELLO_SECONDS = 10.0
REQUESTS_A_SECOND = 20.0
REQUEST_BURST = 100
REACTIONS_A_SECOND, REACTION_BURST = 1.0, 6
CHATS_A_SECOND, CHAT_BURST = 0.5, 6  # from a person; a script has the requests' limit
ANSWERS_A_COUNT = 200  # beyond these, changes of mind count as ordinary requests
REFUSALS_BEFORE_CLOSING = 500

CODE_ATTEMPTS = 5
CODE_ATTEMPT_SECONDS = 60.0
ENTRY_REQUESTS = 4  # that a table shows at once
ENTRY_REFUSED_SECONDS = 300.0  # for which an address that was turned down cannot ask the same again

# Windows' select() takes 512 sockets: these, those being refused, probes and discovery.
CONNECTIONS = 320 if sys.platform == "win32" else 2000
CLOSING_CONNECTIONS = 30 if sys.platform == "win32" else 500  # any more are closed unanswered
PROBES, PROBE_ADDRESSES = 16, 8
NETWORKS = 16  # on which a machine announces and listens
FOUND_SERVERS, FOUND_ADDRESSES = 64, 4
CONNECTIONS_AN_ADDRESS = 200  # but for the server's own machine, whence its SSH guests come
TABLES = 250
PEOPLE_AT_A_TABLE = 80
PARTY_PLAYERS = 64

LEAGUE_GAMES = 50_000
LEAGUE_MOVES = 2000  # a longer game is kept, but for no league
LEAGUE_MARKS = 4000  # that people make. Those that come with games have the games' limit.
LONGEST_PERIOD_DAYS = 3660  # of a summary, and until a season's last day
MARKS_BATCH = 100
CLOCKS_DIFFER = 86_400.0  # a game or a mark dated further ahead is refused
LEAGUE_BATCH = 8  # games in one message

GUESTS, GUESTS_AN_ADDRESS = 80, 32
SSH_LOGIN_SECONDS = 60.0  # time to accept a host key and to type a passphrase
KEYS_A_SECOND, KEYS_BURST = 500.0, 4000  # a click or a paste counts as one
SSH_CHARS_A_SECOND = 100_000  # beyond which a guest's input waits its turn

PAGES = 150
PAGE_SOCKETS, PAGE_SOCKETS_AN_ADDRESS = 340, 100  # with a socket a page to the server, under 512
PAGE_MESSAGE_BYTES = 4096
PAGE_BURST = 60

PLACE_KEPT_SECONDS = 600.0  # for somebody who is away, and so for a guest's presenter too
KEPT_GUESTS = 150  # who are away, in each gateway
