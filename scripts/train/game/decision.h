/* A position and its choices as numbers, in the order of engine/bots/features.py. */

#pragma once

#include "situation.h"

enum { ANSWER = OVER, KINDS, MAX_FEATURES = 320 };

typedef struct {
  int length;
  float values[MAX_FEATURES];
} Features;

typedef struct {
  int kind, count;
  Move moves[MAX_CHOICES]; /* An answer has the seats that it raises as its detail. */
  Features position, choices[MAX_CHOICES];
} Decision;

static void add_values(Features *features, const void *doubles, size_t bytes) {
  for (size_t at = 0; at < bytes; at += sizeof(double)) {
    double value;
    memcpy(&value, (const char *)doubles + at, sizeof value);
    features->values[features->length++] = value;
  }
}

#define ADD(features, ...) \
  add_values(features, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))

static void add_hand(Features *features, Hand hand) { add_values(features, &hand, sizeof hand); }

static void add_standing(Features *features, const Situation *now, int seat) {
  Standing standing = seat == NONE ? (Standing){0} : now->standings[seat];
  add_values(features, &standing, sizeof standing);
}

static void add_blend(Features *features, const Situation *now, const double *shares) {
  enum { COLUMNS = sizeof(Standing) / sizeof(double) };
  double blend[COLUMNS] = {0}, columns[COLUMNS];
  EACH(seat, all_seats(now->game)) {
    memcpy(columns, &now->standings[seat], sizeof columns);
    for (int at = 0; at < COLUMNS; at++) blend[at] += shares[seat] * columns[at];
  }
  add_values(features, blend, sizeof blend);
}

static void add_thirds(Features *features, const Situation *now, Set seats) {
  double shares[MAX_SEATS] = {0};
  EACH(seat, seats) shares[seat] = 1 / 3.0;
  add_blend(features, now, shares);
}

/* The first of the seats whose threat, times `sign`, is the largest. */
static int by_threat(const Situation *now, Set seats, int sign) {
  int best = NONE;
  EACH(seat, seats)
    if (best == NONE || sign * threat(&now->standings[seat]) > sign * threat(&now->standings[best]))
      best = seat;
  return best;
}

static Set seats_of(const Game *game, int player) {
  Set seats = 0;
  EACH(seat, all_seats(game)) seats |= game->seats[seat].player == player ? BIT(seat) : 0;
  return seats;
}

static void add_position(Features *features, const Situation *now) {
  const Game *game = now->game;
  Set crownable = heirs(game), mine = seats_of(game, now->memory->player);
  Set dummy = seats_of(game, NONE), waiting = now->rivals & ~BIT(game->emperor);
  int sheepless = SIZE(with_sheep(game, all_seats(game), 0)), emperor = game->emperor;
  ADD(features, game->players == 2, dummy != 0, game->seat_count / 4.0 - 1,
      1 - (double)now->unseen_objects / now->free_objects, sheepless / 4.0, sheepless == 1,
      game->phase != ASK && !crownable, (crownable & mine) != 0, (crownable & dummy) != 0,
      SIZE(crownable) / 3.0);
  add_hand(features, hand_of(now, now->cards, 0));
  add_standing(features, now, now->held);
  add_standing(features, now, by_threat(now, all_seats(game) & ~BIT(now->held) & ~now->rivals, 1));
  add_standing(features, now, HAS(now->rivals, emperor) ? emperor : NONE);
  add_standing(features, now, by_threat(now, waiting, 1));
  add_standing(features, now, by_threat(now, crownable & ~mine & ~now->partners, -1));
  add_thirds(features, now, with_sheep(game, waiting, 0));
  add_thirds(features, now, with_sheep(game, waiting, 1));
  if (!game->teams) return;
  add_standing(features, now, HAS(now->partners, emperor) ? emperor : NONE);
  add_standing(features, now, by_threat(now, crownable & now->partners, 1));
  add_thirds(features, now, with_sheep(game, now->partners & ~BIT(emperor), 0));
}

static double odds_in(const Places *places, Set seats) {
  double odds = 0;
  EACH(seat, seats) odds += places->odds[seat];
  return odds;
}

/* The seats whose answer the Emperor gives openly. */
static Set signalled(const Game *game) {
  return seats_of(game, NONE) | seats_of(game, mover(game));
}

static void add_answer(Features *features, const Situation *now, Move ask, Set up) {
  const Game *game = now->game;
  Places held_by = holders(now->memory, game, ask.what);
  Forecast odds;
  TeamForecast team;
  Set settled = signalled(game) | answered_by(game, now->memory->player);
  forecast(now, &held_by, settled, ask.detail | up, &odds, &team);
  int hand_up = HAS(up, now->held), reserve_up = (up & ~BIT(now->held)) != 0, foxed = 0;
  int in_hand = (now->cards & pair_of(ask.what)) != 0, helps = HAS(now->partners, game->emperor);
  double in_reserve = odds_in(&held_by, seats_of(game, now->memory->player) & ~BIT(now->held));
  double found = finds(now, ask.what, 0);
  EACH(seat, all_seats(game) & ~BIT(game->emperor)) foxed += game->seats[seat].foxes > 0;
  add_values(features, &odds, sizeof odds);
  ADD(features, hand_up, reserve_up, in_hand, in_hand * hand_up, in_reserve,
      in_reserve * reserve_up, found, found * odds.pair, held_by.odds[game->emperor],
      ask.detail != 0, foxed / 2.0);
  if (game->teams)
    ADD(features, team.crown, team.caught, odds_in(&held_by, now->partners & ~BIT(game->emperor)),
        odds.pair * helps, hand_up * in_hand * helps);
}

static void add_ask(Features *features, const Situation *now, int number, Set raised) {
  const Game *game = now->game;
  Places held_by = holders(now->memory, game, number);
  Forecast odds;
  TeamForecast team;
  double likeliest = 0;
  forecast(now, &held_by, signalled(game), raised, &odds, &team);
  EACH(seat, all_seats(game)) likeliest = fmax(likeliest, held_by.odds[seat]);
  add_values(features, &odds, sizeof odds);
  ADD(features, HAS(now->pairs, number), finds(now, number, now->pairs & ~BIT(number)),
      finds(now, number, 0), is_safe(now, number), raised != 0, likeliest,
      odds_in(&held_by, all_seats(game) & ~now->rivals));
  add_blend(features, now, held_by.odds);
  if (game->teams) ADD(features, team.crown, team.caught);
}

static void add_draw(Features *features, const Situation *now, int seat) {
  double share = 3.0 / SIZE(now->game->seats[seat].cards), twins = 0, ready = 0;
  EACH(card, now->cards) {
    double odds = share * now->memory->places[card ^ 1].odds[seat];
    twins += odds, ready += odds * finds(now, number_of(card), now->pairs);
  }
  ADD(features, twins, ready, !HAS(now->rivals, seat));
  add_standing(features, now, seat);
}

static void add_give(Features *features, const Situation *now, int card) {
  int receiver = now->game->exchanged_with, partner = HAS(now->partners, receiver);
  Set kept = now->cards & ~BIT(card);
  double found = finds(now, number_of(card), pairs_in(kept));
  double pairs = now->memory->places[card ^ 1].odds[receiver];
  ADD(features, found, pairs, found * pairs, !HAS(now->rivals, receiver));
  add_hand(features, hand_of(now, kept, 0));
  add_standing(features, now, receiver);
  if (now->game->teams) ADD(features, pairs * partner, found * pairs * partner);
}

static void add_known_flip(Features *features, const Situation *now, int index) {
  Set fitting = now->pairs & (Set)3 << (2 * now->game->objects[index] + 1);
  int number = fitting ? FIRST(fitting) : 0;
  ADD(features, 0, number != 0, number && !is_safe(now, number), 0, 0);
  if (number) add_hand(features, hand_of(now, now->cards & ~pair_of(number), BIT(number)));
  else add_hand(features, hand_of(now, now->cards, 0));
  if (now->game->teams) ADD(features, 0);
}

static void add_new_flip(Features *features, const Situation *now) {
  double lays = 0, helps_me = 0, helps_leaders = 0, helps_partners = 0;
  Set leaders = 0;
  EACH(seat, now->rivals) leaders |= now->game->seats[seat].pairs ? BIT(seat) : 0;
  EACH(card, all_cards(now->game)) {
    const Places *places = &now->memory->places[card];
    double odds = turns_up(now, number_of(card));
    if (HAS(now->pairs, number_of(card))) lays += odds / 2;
    else if (!known(now, number_of(card))) {
      helps_me += odds * places->odds[now->held];
      helps_leaders += odds * odds_in(places, leaders);
      helps_partners += odds * odds_in(places, now->partners);
    }
  }
  ADD(features, 1, lays, 0, helps_me, helps_leaders);
  add_hand(features, hand_of(now, now->cards, 0));
  if (now->game->teams) ADD(features, helps_partners);
}

static void add_crown(Features *features, const Situation *now, int seat, int named) {
  int left = seat_of(now->game, named), partner = HAS(now->partners, seat);
  ADD(features, now->game->seats[seat].player == now->memory->player, left != NONE);
  add_standing(features, now, seat);
  add_standing(features, now, left);
  if (now->game->teams) ADD(features, partner, partner * threat(&now->standings[seat]));
}

/* Lists the ways to raise these seats, which are two at most, in the order of hard.py. */
static int answers(Set seats, Move *moves) {
  int count = 0;
  moves[count++] = (Move){NONE, 0};
  EACH(seat, seats) moves[count++] = (Move){NONE, BIT(seat)};
  if (SIZE(seats) == 2) moves[count++] = (Move){NONE, seats};
  return count;
}

/* This is the Emperor's choice of a move or, given an ask, a player's choice of an answer. */
static void describe(Decision *decision, const Situation *now, const Move *ask) {
  const Game *game = now->game;
  decision->kind = ask ? ANSWER : game->phase;
  if (ask) decision->count = answers(answered_by(game, now->memory->player), decision->moves);
  else decision->count = legal_moves(game, decision->moves);
  decision->position.length = 0;
  add_position(&decision->position, now);
  for (int choice = 0; choice < decision->count; choice++) {
    Features *features = &decision->choices[choice];
    Move move = decision->moves[choice];
    features->length = 0;
    if (ask) add_answer(features, now, *ask, move.detail);
    else if (game->phase == ASK) add_ask(features, now, move.what, move.detail);
    else if (game->phase == DRAW) add_draw(features, now, move.what);
    else if (game->phase == GIVE) add_give(features, now, move.what);
    else if (game->phase == CROWN) add_crown(features, now, move.what, move.detail);
    else if (HAS(game->flipped, move.what)) add_known_flip(features, now, move.what);
    else add_new_flip(features, now);
  }
}
