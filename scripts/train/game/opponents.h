/* The scripted players whom `hard` learns against. They are like `normal`, `easy` and the habits,
 * and need not be the same: every figure in the docs is measured against the real ones. */

#pragma once

#include "rules.h"

enum { LEARNER, NORMAL, EASY, HABIT };

typedef struct {
  int kind;
  Set ups;      /* A habit has a bit for each case in scripts/habits.py. */
  Set recalled; /* This is the last object that an easy player turned over. */
  Set asked;    /* These are the numbers that this player has asked for. */
} Player;

typedef struct {
  uint64_t state;
} Chance;

/* This is SplitMix64, so that a seed gives the same games everywhere. */
static double uniform(Chance *chance) {
  uint64_t mixed = chance->state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return ((mixed ^ mixed >> 31) >> 11) / (double)((uint64_t)1 << 53);
}

static int below(Chance *chance, int limit) { return uniform(chance) * limit; }

static int any_of(Chance *chance, Set set) {
  for (int skipped = below(chance, SIZE(set)); skipped; skipped--) set &= set - 1;
  return FIRST(set);
}

static Set known_places(const Game *game, const Player *player) {
  return (player->kind == EASY ? player->recalled : game->flipped) & ~game->covered;
}

static int knows_object(const Game *game, const Player *player, int number) {
  EACH(index, known_places(game, player)) if (game->objects[index] == object_for(number)) return 1;
  return 0;
}

static double draw_worth(const Game *game, const Seat *seat, Chance *chance) {
  if (seat->face_up & pair_of(game->number)) return 1;
  if (game->teams && on_one_team(game, seat->player, mover(game)) && !seat->foxes) return 0.9;
  return seat->face_up == seat->cards ? 0 : uniform(chance) / SIZE(seat->cards);
}

static double give_worth(const Game *game, const Player *players, int card) {
  int number = number_of(card), receiver = game->seats[game->exchanged_with].player;
  double worth = -2 * HAS(game->seats[game->emperor].cards, card ^ 1);
  worth -= knows_object(game, &players[mover(game)], number);
  if (game->teams && HAS(players[receiver].asked, number))
    worth += on_one_team(game, receiver, mover(game)) ? 1.5 : -0.5;
  return worth;
}

static double crown_worth(const Game *game, const Player *player, Move move) {
  const Seat *heir = &game->seats[move.what];
  int ours = heir->player != NONE && on_one_team(game, heir->player, mover(game));
  if (player->kind == EASY) return ours;
  if (ours) return 5 + SIZE(heir->pairs);
  int left = seat_of(game, move.detail);
  return (left == NONE ? 0 : SIZE(game->seats[left].pairs)) - 2 * SIZE(heir->pairs);
}

static double worth(const Game *game, const Player *players, Move move, Chance *chance) {
  const Player *player = &players[mover(game)];
  Set hand = game->seats[game->emperor].cards;
  switch (game->phase) {
  case ASK:
    return 4 * (SIZE(hand & pair_of(move.what)) == 1) + 2 * knows_object(game, player, move.what) +
           (move.detail != 0);
  case DRAW:
    return draw_worth(game, &game->seats[move.what], chance);
  case GIVE:
    return give_worth(game, players, move.what);
  case FLIP:
    if (!HAS(known_places(game, player), move.what)) return 1;
    return pairs_in(hand) & (Set)3 << (2 * game->objects[move.what] + 1) ? 2 : 0;
  }
  return crown_worth(game, player, move);
}

static Move scripted_move(const Game *game, const Player *players, Chance *chance) {
  Move moves[MAX_CHOICES], best = {0};
  double most = -100;
  for (int choice = legal_moves(game, moves) - 1; choice >= 0; choice--) {
    double value = worth(game, players, moves[choice], chance) + 1e-6 * uniform(chance);
    if (value > most) most = value, best = moves[choice];
  }
  return best;
}

static double odds_of_raising(const Game *game, const Player *player, int index, int number) {
  const Seat *seat = &game->seats[index];
  int holds = (visible(game, seat->player, index) & pair_of(number)) != 0;
  int leader_asks = game->seats[game->emperor].pairs != 0;
  int rival_asks = game->teams && !on_one_team(game, seat->player, mover(game));
  if (player->kind == HABIT)
    return HAS(player->ups, 4 * (holds || seat->reserve) + 2 * seat->sheep + leader_asks);
  if (player->kind == EASY) return holds ? 0 : rival_asks ? 0.65 : 1;
  if (!game->teams) return holds ? 0.2 : 0.9;
  if (!rival_asks) return !holds;
  if (holds) return game->players > 4 ? 0.7 : 0.2;
  return seat->sheep || leader_asks ? 0.15 : 0.65;
}

static Set scripted_answer(
    const Game *game, const Player *player, Set seats, int number, Chance *chance) {
  Set up = 0;
  EACH(seat, seats)
    if (uniform(chance) < odds_of_raising(game, player, seat, number)) up |= BIT(seat);
  return up;
}
