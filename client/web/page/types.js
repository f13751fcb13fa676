// The shapes of client/presenter/description.py, as JSON: a field at its default is absent.

/**
 * @typedef {{text?: string, tone?: string}} Text
 * @typedef {{serial: number, text: string, tone?: string, spoken?: string, author?: string,
 *   badge?: number}} Message
 * @typedef {{id: string, name: string, label: string, key?: string, about?: string,
 *   closed?: string, value?: string, previous?: string}} Offer
 * @typedef {{cells: string[], mine?: boolean, about?: string, offers?: Offer[], badge?: number,
 *   marks?: string[]}} Row
 * @typedef {{headings: string[], rows: Row[], words?: number, legend?: [string, string][],
 *   badges?: number[]}} Grid
 * @typedef {{submit: Offer, most: number, suggestion?: string, error?: string}} Field
 * @typedef {{id: string, title: string, cancel: Offer, paragraphs?: Text[], grid?: Grid,
 *   items?: Offer[], field?: Field}} Dialog
 * @typedef {{offer: Offer, point?: string, pointed?: boolean, move?: object,
 *   words?: string[]}} Choice
 * @typedef {{card?: string, number?: number, kind?: string, word?: string, mark?: Text,
 *   choice?: Choice, lit?: boolean, new?: boolean}} Card
 * @typedef {{text: string, start: number, reaction?: string}} Bubble
 * @typedef {{name: string, cards: Card[], spoken: string, title?: string, tag?: Text,
 *   held?: boolean, emperor?: string, sheep?: string, fox?: string, foxes?: number,
 *   pairs?: number[], pairs_label?: string, raised?: boolean, answer?: string, badge?: number,
 *   wins?: number, bubble?: Bubble, pointed?: boolean, guess?: Offer, guessed?: boolean,
 *   choice?: Choice}} Seat
 * @typedef {{letter: string, spoken: string, object?: string, picture?: number, face_up?: boolean,
 *   flipping?: boolean, pair?: number, pointed?: boolean, choice?: Choice}} ObjectInfo
 * @typedef {{seat: number, label: string, raised: boolean, word: string, up: Offer, down: Offer,
 *   note?: string}} Answer
 * @typedef {{id: string, state: string, number: number, start: number, end: number,
 *   question: string, holding?: string, answer?: Answer}} Count
 * @typedef {{kind: string, start: number, end: number, headline?: string, detail?: string,
 *   aside?: string, large?: string, mood?: string, seat?: number, object?: number, cards?: Card[],
 *   skip?: Offer}} Moment
 * @typedef {{among: string, index: number}} Place
 * @typedef {{what: string, source: Place | null, target: Place | null, start: number, end: number,
 *   card?: Card}} Transfer
 * @typedef {{id: string, among: string, verb: string, moves: Choice[], reasons?: string[],
 *   signal?: Offer, back?: Offer}} Turn
 * @typedef {{headline: string, grid: Grid, lines: Text[], mood?: string, best_bluff?: string,
 *   bluff_cards?: Card[]}} Result
 * @typedef {{label: string, names: string[], badges: (number | null)[], pairs: number[],
 *   shown?: boolean}} Table
 * @typedef {{kind: "game", id: string, seats: Seat[], objects: ObjectInfo[], hand: Card[],
 *   hand_spoken: string[], happened: Text, prompt: Text, hint: Text, watching?: string,
 *   wins_needed?: number, reserve?: Answer, timer?: Text, timer_spoken?: string, turn?: Turn,
 *   count?: Count, moment?: Moment, transfers?: Transfer[], result?: Result, scores?: Grid,
 *   lesson?: string, lesson_serial?: number, tables?: Table[]}} GamePage
 * @typedef {{kind: "join", heading: string, about: string, name: Field, name_label: string,
 *   code?: Field, code_label?: string}} JoinPage
 * @typedef {{kind: "waiting", text?: string}} WaitingPage
 * @typedef {{name: string, you?: string, tags?: Text[], badge?: number, bubble?: Bubble}} Person
 * @typedef {{label: string, command: string, note?: string, qr?: string[]}} Invitation
 * @typedef {{kind: "lobby", heading: string, people: Person[], people_spoken: string,
 *   invitations: Invitation[], items_heading: string, items: Offer[], prompt: Text,
 *   advice?: string, rules_note?: string}} LobbyPage
 * @typedef {{place: number, name: string, badge: number, figure: string}} PodiumPlace
 * @typedef {{kind: string, title: string, names: string, detail: string}} Award
 * @typedef {{kind: "scores", headline: string, grid: Grid, podium?: PodiumPlace[],
 *   awards?: Award[], finalists?: string, prompt?: Text}} ScoresPage
 * @typedef {{kind: "list", id: string, heading: string, grid: Grid | null, note?: Text}} ListPage
 * @typedef {GamePage | JoinPage | WaitingPage | LobbyPage | ScoresPage | ListPage} Page
 * @typedef {{page?: Page, title?: string, commands?: Offer[], dialog?: Dialog | null,
 *   say?: Field | null, log?: Message[], chat?: Message[], reactions?: Offer[],
 *   notice?: Message | null, call?: string, invitation?: Invitation | null,
 *   standings?: {heading: string, grid: Grid, note: string} | null,
 *   bar?: {id: string, text: string, offers?: Offer[]} | null}} Description
 * @typedef {{sound?: boolean, vibration?: boolean, awake?: boolean, theme?: string}} Settings
 * @typedef {{name: string, code: string, settings: Settings}} Kept
 * @typedef {{type: "labels", language: string, labels: Record<string, string>}
 *   | {type: "show", changed: Description, shift?: number}
 *   | {type: "ping", at: number, heard?: [number, number][]}
 *   | {type: "keep"} & Kept
 *   | {type: "bye", text: string, again?: boolean}
 *   | {type: "alive" | "clock"}} Incoming
 */

export {};
