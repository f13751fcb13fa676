/* The rules of engine/rules.py and engine/legal.py, for legal moves only.
 *
 * A card is its place in the deck: 0 is 1a, 1 is 1s, 2 is 2a. An object is 0 for 1-2, 1 for 3-4.
 * Sets of cards, of numbers and of seats are bit masks. Numbers in comments are docs/rules.md's. */

#pragma once

#include <stdint.h>
#include <string.h>

enum { MAX_SEATS = 8, MAX_OBJECTS = 16, MAX_CARDS = 32, MAX_CHOICES = 16, NONE = -1 };
enum { ASK, DRAW, GIVE, FLIP, CROWN, OVER };
enum { ANSWERED, LOOKED, DEMANDED, DRAWN, GIVEN };

typedef uint32_t Set;

#define BIT(index) ((Set)1 << (index))
#define HAS(set, index) ((int)((set) >> (index) & 1))
#define SIZE(set) __builtin_popcount(set)
#define FIRST(set) __builtin_ctz(set)
#define EACH(index, set) \
  for (Set rest_ = (set), index; rest_ && (index = FIRST(rest_), 1); rest_ &= rest_ - 1)

typedef struct {
  int player, reserve, sheep, foxes;
  Set cards, face_up, pairs;
} Seat;

/* What the last move showed of the cards. A player who is no witness sees no card in it. */
typedef struct {
  int kind, seat;
  Set cards, witnesses;
} Event;

typedef struct {
  int players, teams, seat_count, emperor, phase, winner;
  int number, liar, exchanged_with, received;
  Set raised, down, covered, flipped;
  int objects[MAX_OBJECTS];
  Seat seats[MAX_SEATS];
  int event_count;
  Event events[4];
} Game;

/* Ask: the number and the raised seats. Draw: the seat and the card. Give: the card.
 * Flip: the object's place. Crown: the seat, and the player who is named for the dummy. */
typedef struct {
  int what, detail;
} Move;

static int number_of(int card) { return card / 2 + 1; }
static int object_for(int number) { return (number - 1) / 2; }
static Set pair_of(int number) { return (Set)3 << 2 * (number - 1); }
static Set all_seats(const Game *game) { return BIT(game->seat_count) - 1; }
static int mover(const Game *game) { return game->seats[game->emperor].player; }
static int holder_of(const Seat *seat) { return seat->reserve ? NONE : seat->player; }
static Set as_witness(int player) { return player == NONE ? 0 : BIT(player); }

static Set pairs_in(Set cards) {
  Set numbers = 0;
  EACH(card, cards & cards >> 1 & 0x55555555) numbers |= BIT(number_of(card));
  return numbers;
}

static int seat_of(const Game *game, int player) {
  for (int seat = 0; seat < game->seat_count; seat++)
    if (player != NONE && holder_of(&game->seats[seat]) == player) return seat;
  return NONE;
}

/* The cards of a seat that a player can see (9). */
static Set visible(const Game *game, int player, int index) {
  const Seat *seat = &game->seats[index];
  return holder_of(seat) == player ? seat->cards : seat->face_up;
}

static int on_one_team(const Game *game, int player, int other) {
  return player == other || (game->teams && player % 2 == other % 2);
}

static void show(Game *game, int kind, int seat, Set cards, Set witnesses) {
  game->events[game->event_count++] = (Event){kind, seat, cards, witnesses};
}

/* The players, the teams, the objects and each seat's cards are already there. */
static void open_game(Game *game) {
  int switches = 0;
  for (int index = 0; index < game->seat_count; index++) {
    Seat *seat = &game->seats[index];
    seat->player = game->players == 2 ? index / 2 : index < game->players ? index : NONE;
    seat->reserve = game->players == 2 && index % 2;
    switches |= seat->reserve && HAS(seat->cards, 0);
  }
  if (switches) { /* 7.2 */
    for (int player = 0; player < 2; player++)
      show(game, LOOKED, 2 * player, game->seats[2 * player].cards, BIT(player));
    for (int index = 0; index < 4; index++) game->seats[index].reserve ^= 1;
  }
  int lowest = MAX_CARDS;
  for (int index = 0; index < game->seat_count; index++) { /* 1.5 and 8.2 */
    Set animals = game->seats[index].cards & 0x55555555;
    if (holder_of(&game->seats[index]) != NONE && animals && FIRST(animals) < lowest)
      lowest = FIRST(animals), game->emperor = index;
  }
  game->seats[game->emperor].sheep = 1;
  game->phase = ASK;
  game->winner = game->liar = game->exchanged_with = game->received = NONE;
}

static void pass_card(Game *game, int card, int source, int target) {
  game->seats[source].cards &= ~BIT(card);
  game->seats[source].face_up &= ~BIT(card);
  game->seats[target].cards |= BIT(card);
}

static void pass_unseen(Game *game, int kind, int seat, int card, int source, int target) {
  Set witnesses = as_witness(holder_of(&game->seats[source]));
  witnesses |= as_witness(holder_of(&game->seats[target]));
  show(game, kind, seat, BIT(card), HAS(game->seats[source].face_up, card) ? ~0u : witnesses);
  pass_card(game, card, source, target);
}

static void look_through(Game *game, int index) { /* 7.4 */
  Seat *seat = &game->seats[index];
  if (seat->reserve) show(game, LOOKED, index, seat->cards, BIT(seat->player));
}

static void demand(Game *game, int card) {
  int holder = 0;
  while (!HAS(game->seats[holder].cards, card)) holder++;
  EACH(seat, game->down) look_through(game, seat);
  if (!HAS(game->down, holder)) look_through(game, holder);
  show(game, DEMANDED, holder, BIT(card), ~0u);
  pass_card(game, card, holder, game->emperor);
  if (HAS(game->raised, holder)) { /* 6.1 and 6.2 */
    game->seats[holder].foxes = 2;
    game->seats[holder].face_up = game->seats[holder].cards;
    game->liar = holder;
  }
  game->exchanged_with = holder, game->received = card, game->phase = GIVE;
}

static void ask(Game *game, int number, Set raised) {
  Set held = game->seats[game->emperor].cards & pair_of(number);
  game->number = number, game->liar = NONE, game->raised = raised;
  game->down = all_seats(game) & ~raised & ~BIT(game->emperor);
  show(game, ANSWERED, game->emperor, SIZE(held) == 2 ? held : 0, ~0u);
  if (SIZE(held) == 2) game->phase = game->down ? DRAW : FLIP;
  else if (SIZE(game->down) >= 2) game->phase = DRAW;
  else demand(game, FIRST(held) ^ 1);
}

static void flip(Game *game, int index) {
  Seat *seat = &game->seats[game->emperor];
  Set fitting = pairs_in(seat->cards) & (Set)3 << (2 * game->objects[index] + 1);
  game->flipped |= BIT(index);
  if (!fitting) { /* 4.3 and 5.1 */
    game->phase = game->raised ? CROWN : ASK;
    return;
  }
  int number = FIRST(fitting); /* 4.2 */
  seat->cards &= ~pair_of(number), seat->face_up &= ~pair_of(number);
  seat->pairs |= BIT(number), game->covered |= BIT(index);
  if (SIZE(seat->pairs) == 2) game->phase = OVER, game->winner = seat->player; /* 4.5 */
}

static void crown(Game *game, int index, int named) {
  Seat *heir = &game->seats[index];
  if (holder_of(heir) == NONE) { /* 7.5 and 8.4 */
    int player = heir->reserve ? heir->player : named;
    Seat *left = &game->seats[seat_of(game, player)];
    left->player = heir->player, left->reserve = heir->reserve;
    heir->player = player, heir->reserve = 0;
  }
  int sheep = 0;
  heir->sheep = 1; /* 5.3 */
  EACH(seat, all_seats(game)) sheep += game->seats[seat].sheep;
  for (int other = 0; other < game->seat_count; other++) {
    Seat *seat = &game->seats[other];
    if (sheep == game->seat_count) seat->sheep = other == index;
    if (seat->foxes && other != game->liar && !--seat->foxes) seat->face_up = 0; /* 6.3 */
  }
  game->emperor = index, game->phase = ASK;
}

static void apply(Game *game, Move move) {
  game->event_count = 0;
  switch (game->phase) {
  case ASK:
    ask(game, move.what, move.detail);
    break;
  case DRAW:
    pass_unseen(game, DRAWN, move.what, move.detail, move.what, game->emperor);
    game->exchanged_with = move.what, game->received = move.detail, game->phase = GIVE;
    break;
  case GIVE:
    pass_unseen(game, GIVEN, game->exchanged_with, move.what, game->emperor, game->exchanged_with);
    game->received = NONE, game->phase = FLIP;
    break;
  case FLIP:
    flip(game, move.what);
    break;
  case CROWN:
    crown(game, move.what, move.detail);
  }
}

/* The seats that may be crowned at the end of this turn (5.2). */
static Set heirs(const Game *game) {
  Set raised = game->phase == ASK ? 0 : game->raised, sheepless = 0;
  EACH(seat, raised) sheepless |= game->seats[seat].sheep ? 0 : BIT(seat);
  if (game->liar != NONE && HAS(sheepless, game->liar)) return BIT(game->liar);
  return sheepless ? sheepless : raised;
}

/* The seats that a player answers for in a count. */
static Set answered_by(const Game *game, int player) {
  Set seats = 0;
  EACH(seat, all_seats(game))
    if (player != mover(game) && game->seats[seat].player == player && !game->seats[seat].foxes)
      seats |= BIT(seat);
  return seats;
}

/* Lists them in the engine's order, and returns how many there are. */
static int legal_moves(const Game *game, Move *moves) {
  Set hand = game->seats[game->emperor].cards;
  int count = 0;
  switch (game->phase) {
  case ASK:
    for (int number = 1; number <= 2 * game->seat_count; number++) {
      if (!(hand & pair_of(number))) continue;
      moves[count++] = (Move){number, 0};
      EACH(index, all_seats(game)) { /* 7.3 and 8.3 */
        const Seat *seat = &game->seats[index];
        int signals = seat->player == NONE || (seat->reserve && seat->player == mover(game));
        if (signals && !seat->foxes) moves[count++] = (Move){number, BIT(index)};
      }
    }
    break;
  case DRAW:
    EACH(seat, game->down) moves[count++] = (Move){seat, NONE};
    break;
  case GIVE:
    EACH(card, hand & ~BIT(game->received)) moves[count++] = (Move){card, NONE};
    break;
  case FLIP:
    EACH(index, (BIT(2 * game->seat_count) - 1) & ~game->covered)
      moves[count++] = (Move){index, NONE};
    break;
  case CROWN:
    EACH(seat, heirs(game)) {
      if (game->seats[seat].player != NONE) moves[count++] = (Move){seat, NONE};
      else
        for (int player = 0; player < game->players; player++)
          if (player != mover(game)) moves[count++] = (Move){seat, player};
    }
  }
  return count;
}
