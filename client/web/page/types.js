// `python -m scripts.page_types` writes this file, so do not edit it.
// The fields are explained in client/presenter/core/description.py and client/web/messages.py.

/**
 * @typedef {{type: "act", offer: string, text?: string, code?: string, id?: string}} Act
 * @typedef {{type: "alive"}} Alive
 * @typedef {{seat: number, label: string, raised: boolean, word: string, up: Offer, down: Offer,
 *   note?: string, setting?: string}} AnswerInfo
 * @typedef {{kind: "caught" | "games" | "guesser" | "liar" | "memory" | "streak", title: string,
 *   names: string, detail: string}} Award
 * @typedef {{id: string, text: string, offers?: Offer[]}} Bar
 * @typedef {{text: string, start: number, reaction?: "clap" | "doubt" | "gasp" | "hurry" | "laugh"
 *   | "phew"}} Bubble
 * @typedef {{type: "bye", text: string, again: boolean, link?: string, final?: boolean}} Bye
 * @typedef {{card?: string, number?: number, kind?: "basket" | "cat" | "dog" | "kennel", word?:
 *   string, mark?: Text, choice?: Choice, lit?: boolean, new?: boolean}} CardInfo
 * @typedef {{offer: Offer, point?: string, pointed?: boolean, move?: Record<string, unknown>,
 *   words?: string[]}} Choice
 * @typedef {{type: "clock"}} ClockReset
 * @typedef {{id: string, state: "closed" | "coming" | "open", number: number, start: number, end:
 *   number, beats: number, question: string, holding?: string, answer?: AnswerInfo, brief?:
 *   string}} CountInfo
 * @typedef {{page: HomePage | JoinPage | WaitingPage | LobbyPage | GamePage | ScoresPage |
 *   ListPage, title?: string, commands?: Offer[], dialog?: Dialog | null, say?: Field | null, log?:
 *   LogLine[], chat?: LogLine[], reactions?: Offer[], notice?: LogLine | null, call?: string,
 *   invitation?: Invitation | null, bar?: Bar | null, standings?: StandingsPanel | null,
 *   short_names?: Record<string, string[]>}} Description
 * @typedef {{id: string, title: string, cancel: Offer, paragraphs?: Text[], grid?: Grid, items?:
 *   Offer[], field?: Field}} Dialog
 * @typedef {{submit: Offer, most: number, suggestion?: string, error?: string}} Field
 * @typedef {{type: "final", count: string}} Final
 * @typedef {{kind: "game", id: string, seats: SeatInfo[], objects: ObjectInfo[], object_columns:
 *   number, hand: CardInfo[], hand_spoken: string[], happened: Text, prompt: Text, hint: Text,
 *   watching?: string, wins_needed?: number, reserve?: AnswerInfo, timer?: Text, timer_spoken?:
 *   string, brief_prompt?: string, deadline?: number, turn?: TurnInfo, count?: CountInfo, moment?:
 *   Moment, transfers?: Transfer[], result?: Result, scores?: Grid, tables?: TableInfo[], lesson?:
 *   string, lesson_serial?: number}} GamePage
 * @typedef {{headings: string[], rows: Row[], words?: number, legend?: [string, string][], badges?:
 *   number[]}} Grid
 * @typedef {{type: "answered", count: string, raised: boolean}} HandAnswer
 * @typedef {{type: "heard", id: string}} Heard
 * @typedef {{type: "heirs", table: string, heirs: HeirPages[]}} HeirList
 * @typedef {{name: string, pages: string[]}} HeirPages
 * @typedef {{kind: "home", about: string, heading: string, tables: Offer[], not_listed: Offer,
 *   items_heading: string, items: Offer[], suggested: string, searching: boolean, placeholder:
 *   string, advice: string}} HomePage
 * @typedef {{label: string, command: string, note?: string, qr?: string[], shorter?: string[]}}
 *   Invitation
 * @typedef {{kind: "join", heading: string, about: string, name: Field, name_label: string, code:
 *   Field | null, code_label: string, members?: Offer[]}} JoinPage
 * @typedef {{type: "keep", name: string, code: string, settings: Preferences}} Keep
 * @typedef {{type: "labels", language: string, labels: Record<string, string>}} Labels
 * @typedef {{cards: CardInfo[], object: ObjectInfo}} LaidPair
 * @typedef {{kind: "list", id: string, heading: string, grid: Grid | null, note?: Text, lines?:
 *   Text[], plot?: Plot, to_copy?: string}} ListPage
 * @typedef {{kind: "lobby", heading: string, people: PersonInfo[], people_spoken: string,
 *   invitations: Invitation[], items_heading: string, items: Offer[], prompt: Text, advice?:
 *   string, rules_note?: string, standing?: string, more_options?: Offer[], teams_spoken?: string}}
 *   LobbyPage
 * @typedef {{serial: number, text: string, tone?: "bad" | "chat" | "good" | "heading" | "plain" |
 *   "quiet" | "strong" | "wanted" | "warning", spoken?: string, author?: string, badge?: number,
 *   brief?: string}} LogLine
 * @typedef {{kind: "crown" | "denial" | "flip" | "foxes" | "hands" | "lay" | "liar" | "look" |
 *   "suspense" | "switch" | "transfer" | "turn_over" | "verdict" | "win", start: number, end:
 *   number, headline?: string, detail?: string, aside?: string, large?: string, mood?: "bad" |
 *   "chat" | "good" | "heading" | "plain" | "quiet" | "strong" | "wanted" | "warning", seat?:
 *   number, object?: number, cards?: CardInfo[], skip?: Offer}} Moment
 * @typedef {{letter: string, spoken: string, object?: string, picture?: number, face_up?: boolean,
 *   flipping?: boolean, pair?: number, pointed?: boolean, choice?: Choice}} ObjectInfo
 * @typedef {{id: string, name: string, label: string, key?: string, about?: string, closed?:
 *   string, value?: string, previous?: string}} Offer
 * @typedef {{type: "hello", key: string, name?: string, code?: string, language?: string, watch?:
 *   boolean, resumes?: boolean, learning?: boolean, settings?: Preferences}} PageHello
 * @typedef {{type: "ping", at: number, heard: [number, number][]}} PagePing
 * @typedef {{type: "pong", at: number}} PagePong
 * @typedef {{name: string, you?: string, tags?: Text[], badge?: number, bubble?: Bubble, team?:
 *   string}} PersonInfo
 * @typedef {{among: "objects" | "seats", index: number}} Place
 * @typedef {{values: number[], first: string, last: string, spoken: string}} Plot
 * @typedef {{place: number, name: string, badge: number, figure: string, shared?: boolean, large?:
 *   string}} PodiumPlace
 * @typedef {{language?: string, mute?: boolean, discreet?: boolean, sound?: boolean, vibration?:
 *   boolean, awake?: boolean, theme?: "" | "dark" | "light", knows_reserves?: boolean,
 *   knows_dummy?: boolean, knows_teams?: boolean, seasons_seen?: string[], seat?: string}}
 *   Preferences
 * @typedef {{headline: string, grid: Grid, lines: Text[], mood?: "bad" | "chat" | "good" |
 *   "heading" | "plain" | "quiet" | "strong" | "wanted" | "warning", why?: string, pairs?:
 *   LaidPair[], best_bluff?: string, bluff_cards?: CardInfo[]}} Result
 * @typedef {{cells: string[], mine?: boolean, about?: string, offers?: Offer[], badge?: number,
 *   marks?: ("asked" | "bluff" | "caught" | "honest")[], person?: string}} Row
 * @typedef {{kind: "scores", headline: string, grid: Grid, podium?: PodiumPlace[], awards?:
 *   Award[], finalists?: string, prompt?: Text}} ScoresPage
 * @typedef {{name: string, cards: CardInfo[], spoken: string, pairs_to_win: number, title?: string,
 *   tag?: Text, reserve?: boolean, held?: boolean, emperor?: string, sheep?: string, fox?: string,
 *   foxes?: number, pairs?: number[], pairs_label?: string, raised?: boolean, answer?: string,
 *   badge?: number, wins?: number, bubble?: Bubble, pointed?: boolean, guess?: Offer, guessed?:
 *   boolean, choice?: Choice}} SeatInfo
 * @typedef {{type: "show", changed: Partial<Description>, shift: number}} Show
 * @typedef {{heading: string, grid: Grid, note: string}} StandingsPanel
 * @typedef {{label: string, names: string[], badges: number[], pairs: number[], shown?: boolean}}
 *   TableInfo
 * @typedef {{text?: string, tone?: "bad" | "chat" | "good" | "heading" | "plain" | "quiet" |
 *   "strong" | "wanted" | "warning"}} Text
 * @typedef {{what: "card" | "crown" | "fox" | "sheep", source: Place | null, target: Place | null,
 *   start: number, end: number, card?: CardInfo}} Transfer
 * @typedef {{id: string, among: "cards" | "objects" | "seats", verb: string, moves: Choice[],
 *   reasons?: string[], signal?: Offer, back?: Offer}} TurnInfo
 * @typedef {{kind: "waiting", text?: string}} WaitingPage
 * @typedef {HomePage | JoinPage | WaitingPage | LobbyPage | GamePage | ScoresPage | ListPage} Page
 * @typedef {Labels | Show | HandAnswer | Heard | HeirList | PagePing | Alive | ClockReset | Keep |
 *   Bye} GatewayMessage
 * @typedef {PageHello | Act | PagePong | Final} PageMessage
 */

export {};
