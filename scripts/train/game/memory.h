/* What a player can tell of the cards and of the others, as in engine/bots/memory.py. */

#pragma once

#include <math.h>

#include "rules.h"

#define EAGERNESS 0.7
#define PRIOR_WEIGHT 8
#define SPLITS_A_PAIR 0.05
#define FAINTEST 1e-9

enum { ALONE, PARTNER_ASKS, RIVAL_ASKS };
static const double RAISES[3][2] = {{0.9, 0.25}, {0.95, 0.1}, {0.5, 0.45}}; /* without, with */

/* A card may be in each seat of `seats`, with these odds. A card that is laid has no seats. */
typedef struct {
  Set seats;
  double odds[MAX_SEATS];
} Places;

typedef struct {
  int player, received, is_fitted;
  Places places[MAX_CARDS];
  double raised[MAX_SEATS][3][2], answers[MAX_SEATS][3][2];
  struct {
    Set cards, pairs;
    int count;
  } sight[MAX_SEATS];
} Memory;

static Set all_cards(const Game *game) { return ~0u >> (MAX_CARDS - 4 * game->seat_count); }

static int is_rival(const Memory *memory, const Game *game, int seat) {
  int player = game->seats[seat].player;
  return player != NONE && !on_one_team(game, memory->player, player);
}

static int is_partner(const Memory *memory, const Game *game, int seat) {
  return game->teams && game->seats[seat].player != memory->player && !is_rival(memory, game, seat);
}

static Places scaled(Places weights) {
  double total = FAINTEST * SIZE(weights.seats);
  EACH(seat, weights.seats) total += weights.odds[seat];
  EACH(seat, weights.seats) weights.odds[seat] = (weights.odds[seat] + FAINTEST) / total;
  return weights;
}

static Places anywhere(const Memory *memory, const Game *game) {
  Places places = {0};
  EACH(seat, all_seats(game)) {
    places.odds[seat] = SIZE(game->seats[seat].cards & ~visible(game, memory->player, seat));
    if (places.odds[seat]) places.seats |= BIT(seat);
  }
  return scaled(places);
}

static void place(Memory *memory, int seat, Set cards) {
  EACH(card, cards) {
    memory->places[card] = (Places){.seats = BIT(seat)};
    memory->places[card].odds[seat] = 1;
  }
}

/* This seat has no other cards than these. */
static void close_seat(Memory *memory, const Game *game, int seat, Set known) {
  EACH(card, all_cards(game) & ~known) {
    Places *places = &memory->places[card];
    if (!HAS(places->seats, seat)) continue;
    if (SIZE(places->seats) == 1) *places = anywhere(memory, game);
    places->seats &= ~BIT(seat), places->odds[seat] = 0;
    *places = scaled(*places);
  }
}

static void fit_counts(Memory *memory, const Game *game) {
  double room[MAX_SEATS], guessed[MAX_SEATS] = {0};
  EACH(seat, all_seats(game)) room[seat] = SIZE(game->seats[seat].cards);
  EACH(card, all_cards(game)) {
    const Places *places = &memory->places[card];
    if (SIZE(places->seats) == 1) room[FIRST(places->seats)] -= 1;
    else EACH(seat, places->seats) guessed[seat] += places->odds[seat];
  }
  EACH(card, all_cards(game)) {
    Places *places = &memory->places[card];
    if (SIZE(places->seats) < 2) continue;
    EACH(seat, places->seats) {
      double odds = places->odds[seat] * room[seat] / guessed[seat];
      places->odds[seat] = odds > FAINTEST ? odds : FAINTEST;
    }
    *places = scaled(*places);
  }
}

static void look(Memory *memory, const Game *game) {
  EACH(index, all_seats(game)) {
    const Seat *seat = &game->seats[index];
    Set cards = visible(game, memory->player, index);
    memory->is_fitted &= memory->sight[index].cards == cards &&
                         memory->sight[index].pairs == seat->pairs &&
                         memory->sight[index].count == SIZE(seat->cards);
    memory->sight[index].cards = cards, memory->sight[index].pairs = seat->pairs;
    memory->sight[index].count = SIZE(seat->cards);
  }
  if (memory->is_fitted) return;
  memory->is_fitted = 1;
  EACH(seat, all_seats(game)) {
    EACH(number, game->seats[seat].pairs)
      memory->places[2 * number - 2] = memory->places[2 * number - 1] = (Places){0};
    place(memory, seat, memory->sight[seat].cards);
  }
  EACH(seat, all_seats(game))
    if (memory->sight[seat].cards == game->seats[seat].cards)
      close_seat(memory, game, seat, game->seats[seat].cards);
  fit_counts(memory, game);
}

/* Where the other card is, if the Emperor has one of this number. */
static Places holders(const Memory *memory, const Game *game, int number) {
  const double *animal = memory->places[2 * number - 2].odds;
  const double *shelter = memory->places[2 * number - 1].odds;
  Places places = {.seats = all_seats(game)};
  EACH(seat, places.seats)
    places.odds[seat] =
        animal[seat] * shelter[game->emperor] + shelter[seat] * animal[game->emperor];
  return scaled(places);
}

static int asker(const Game *game, int seat) {
  if (!game->teams) return ALONE;
  return on_one_team(game, game->seats[seat].player, mover(game)) ? PARTNER_ASKS : RIVAL_ASKS;
}

static double raises(const Memory *memory, const Game *game, int index, int holding) {
  const Seat *seat = &game->seats[index];
  if (seat->foxes || seat->player == NONE) return 0;
  int who = asker(game, index), held = holding && !seat->reserve;
  return (memory->raised[seat->player][who][held] + PRIOR_WEIGHT * RAISES[who][held]) /
         (memory->answers[seat->player][who][held] + PRIOR_WEIGHT);
}

static double eagerness(const Memory *memory, int player) {
  double raised = 0, answers = 0;
  for (int who = 0; who < 3 && player != NONE; who++)
    for (int held = 0; held < 2; held++)
      raised += memory->raised[player][who][held], answers += memory->answers[player][who][held];
  return (raised + EAGERNESS) / (answers + 1);
}

/* The seats for which somebody else chose a sealed answer. */
static Set answering(const Memory *memory, const Game *game) {
  Set seats = 0;
  EACH(seat, all_seats(game)) {
    int player = game->seats[seat].player;
    if (player != NONE && player != memory->player && player != mover(game)) seats |= BIT(seat);
  }
  return seats;
}

static void weigh_answers(Memory *memory, const Game *game) {
  int emperor = game->emperor, animal = 2 * game->number - 2;
  Places before[2] = {memory->places[animal], memory->places[animal + 1]}, away[2];
  for (int card = 0; card < 2; card++) {
    away[card] = before[card];
    away[card].seats &= ~BIT(emperor), away[card].odds[emperor] = 0;
  }
  EACH(seat, answering(memory, game)) {
    if (game->seats[seat].foxes) continue;
    double holding = raises(memory, game, seat, 1), lacking = raises(memory, game, seat, 0);
    double hint = HAS(game->raised, seat) ? holding / lacking : (1 - holding) / (1 - lacking);
    away[0].odds[seat] *= hint, away[1].odds[seat] *= hint;
  }
  for (int card = 0, twin = 1; card < 2; card++, twin--) {
    Places places = {0};
    if (HAS(before[twin].seats, emperor)) {
      places.seats = away[card].seats;
      EACH(seat, places.seats)
        places.odds[seat] = away[card].odds[seat] * before[twin].odds[emperor];
    }
    if (HAS(before[card].seats, emperor) && away[twin].seats) {
      double elsewhere = 0;
      EACH(seat, away[twin].seats) elsewhere += away[twin].odds[seat];
      places.seats |= BIT(emperor), places.odds[emperor] = before[card].odds[emperor] * elsewhere;
    }
    memory->places[animal + card] = places.seats ? scaled(places) : anywhere(memory, game);
  }
}

static void learn_habits(Memory *memory, const Game *game) {
  Places held_by = {0};
  if (game->phase == GIVE) held_by.odds[game->exchanged_with] = 1;
  else held_by = holders(memory, game, game->number);
  EACH(index, answering(memory, game)) {
    const Seat *seat = &game->seats[index];
    if (seat->foxes && (int)index != game->liar) continue;
    double held = seat->reserve ? 0 : held_by.odds[index], weights[2] = {1 - held, held};
    for (int holding = 0, who = asker(game, index); holding < 2; holding++) {
      memory->raised[seat->player][who][holding] += weights[holding] * HAS(game->raised, index);
      memory->answers[seat->player][who][holding] += weights[holding];
    }
  }
}

/* One card changed seats unseen. A gift is seldom half of a pair, and never the card received. */
static void pass_some_card(Memory *memory, const Game *game, int source, int target, int is_gift) {
  double shares[MAX_CARDS], total = 0;
  Set candidates = 0;
  EACH(card, all_cards(game)) {
    if (!HAS(memory->places[card].seats, source)) continue;
    if (is_gift && (int)card == memory->received) continue;
    double paired = is_gift ? memory->places[card ^ 1].odds[source] : 0;
    shares[card] = (1 - (1 - SPLITS_A_PAIR) * paired) * memory->places[card].odds[source];
    total += shares[card], candidates |= BIT(card);
  }
  EACH(card, candidates) {
    Places *places = &memory->places[card];
    double moved = fmin(shares[card] / fmax(total, 1e-3), places->odds[source]);
    places->odds[source] = fmax(places->odds[source] - moved, FAINTEST);
    places->odds[target] = (HAS(places->seats, target) ? places->odds[target] : FAINTEST) + moved;
    places->seats |= BIT(target);
  }
}

static void note(Memory *memory, const Game *game, const Event *event) {
  int emperor = game->emperor, seen = HAS(event->witnesses, memory->player);
  if (event->kind == LOOKED && !seen) return;
  memory->is_fitted = 0;
  switch (event->kind) {
  case ANSWERED:
    if (event->cards) place(memory, emperor, event->cards);
    else weigh_answers(memory, game);
    learn_habits(memory, game);
    break;
  case LOOKED:
    place(memory, event->seat, event->cards);
    close_seat(memory, game, event->seat, event->cards);
    break;
  case DEMANDED:
    memory->received = FIRST(event->cards);
    place(memory, emperor, pair_of(number_of(memory->received)));
    break;
  case DRAWN:
    memory->received = seen ? FIRST(event->cards) : NONE;
    if (seen) place(memory, emperor, event->cards);
    else pass_some_card(memory, game, event->seat, emperor, 0);
    break;
  case GIVEN:
    if (seen) place(memory, event->seat, event->cards);
    else pass_some_card(memory, game, emperor, event->seat, 1);
  }
}

static void see(Memory *memory, const Game *game) {
  for (int event = 0; event < game->event_count; event++) note(memory, game, &game->events[event]);
  look(memory, game);
}

static void see_opening(Memory *memory, const Game *game, int player) {
  *memory = (Memory){.player = player, .received = NONE};
  EACH(card, all_cards(game)) memory->places[card] = anywhere(memory, game);
  look(memory, game);
  see(memory, game);
}
