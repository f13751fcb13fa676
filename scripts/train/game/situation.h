/* A position as one player's memory explains it: objects.py, standing.py and forecast.py. */

#pragma once

#include "memory.h"

typedef struct {
  double present, laid, sheep, foxes, reserve, pairs, ready_pairs, any_ready_single;
  double ready_singles, wins, wants, eagerness, known;
} Standing;

typedef struct {
  double pairs, pair_finds[2], safe_pairs, single_finds[3], safe_singles, exposed, within_reach;
} Hand;

typedef struct {
  double pair, crown, stays, caught, robbed;
} Forecast;

typedef struct {
  double crown, caught;
} TeamForecast;

typedef struct {
  const Game *game;
  const Memory *memory;
  int held, unseen_objects, free_objects, known_objects[MAX_OBJECTS / 2];
  Set cards, pairs, laid, rivals, partners;
  Standing standings[MAX_SEATS];
} Situation;

static int sibling(int number) { return number % 2 ? number + 1 : number - 1; }

static int known(const Situation *now, int number) {
  return now->known_objects[object_for(number)];
}

static double turns_up(const Situation *now, int number) {
  int covered = HAS(now->laid, number) + HAS(now->laid, sibling(number));
  return (2.0 - known(now, number) - covered) / (now->unseen_objects ? now->unseen_objects : 1);
}

static double finds(const Situation *now, int number, Set after) {
  int used = HAS(after, number) + HAS(after, sibling(number));
  return known(now, number) > used ? 1 : turns_up(now, number);
}

static int is_safe(const Situation *now, int number) {
  return known(now, number) + HAS(now->laid, sibling(number)) == 2;
}

static double threat(const Standing *seat) {
  return seat->wins + seat->laid + seat->ready_pairs / 2 + seat->any_ready_single / 4;
}

static Standing standing_of(const Situation *now, int index, const double *card_finds) {
  const Seat *seat = &now->game->seats[index];
  const Places *places = now->memory->places;
  Standing it = {1, SIZE(seat->pairs), seat->sheep, seat->foxes / 2.0, seat->reserve};
  double no_ready_single = 1;
  EACH(card, all_cards(now->game)) {
    double odds = places[card].odds[index];
    if (!odds) continue;
    double paired = odds * places[card ^ 1].odds[index], ready = (odds - paired) * card_finds[card];
    it.pairs += paired / 2;
    it.ready_pairs += paired * card_finds[card] / 2;
    no_ready_single *= 1 - ready;
    it.ready_singles += ready / 2;
    it.wants += ready * places[card ^ 1].odds[now->held];
    it.known += odds * odds / SIZE(seat->cards);
  }
  double lays = fmin(it.ready_pairs, 1);
  if (seat->pairs) it.wins = 1 - (1 - lays) * no_ready_single;
  else it.wins = lays * fmax(1 - no_ready_single, it.ready_pairs - 1);
  it.any_ready_single = 1 - no_ready_single;
  it.eagerness = eagerness(now->memory, seat->player);
  return it;
}

static void explain(Situation *now, const Game *game, const Memory *memory) {
  *now = (Situation){game, memory, seat_of(game, memory->player)};
  now->cards = game->seats[now->held].cards, now->pairs = pairs_in(now->cards);
  EACH(index, (BIT(2 * game->seat_count) - 1) & ~game->covered) {
    now->free_objects++;
    if (HAS(game->flipped, index)) now->known_objects[game->objects[index]]++;
    else now->unseen_objects++;
  }
  EACH(seat, all_seats(game)) {
    now->laid |= game->seats[seat].pairs;
    now->rivals |= (Set)is_rival(memory, game, seat) << seat;
    now->partners |= (Set)is_partner(memory, game, seat) << seat;
  }
  double card_finds[MAX_CARDS];
  EACH(card, all_cards(game)) card_finds[card] = finds(now, number_of(card), 0);
  EACH(seat, all_seats(game)) now->standings[seat] = standing_of(now, seat, card_finds);
}

/* Puts a value into a list that keeps the largest, in falling order. */
static void rank(double *best, int length, double value) {
  for (int at = 0; at < length; at++)
    if (value > best[at]) {
      double pushed_down = best[at];
      best[at] = value, value = pushed_down;
    }
}

static Hand hand_of(const Situation *now, Set held, Set laid) {
  Set pairs = pairs_in(held);
  Hand hand = {SIZE(pairs)};
  EACH(number, pairs) {
    rank(hand.pair_finds, 2, finds(now, number, laid | (pairs & (BIT(number) - 1))));
    hand.safe_pairs += is_safe(now, number);
  }
  EACH(card, held) {
    if (HAS(pairs, number_of(card))) continue;
    double ready = finds(now, number_of(card), laid | pairs);
    const Places *twin = &now->memory->places[card ^ 1];
    rank(hand.single_finds, 3, ready);
    hand.safe_singles += is_safe(now, number_of(card)) / 2.0;
    EACH(seat, twin->seats) {
      if (!HAS(now->rivals, seat)) hand.within_reach += ready * twin->odds[seat];
      else if (!now->game->seats[seat].sheep) hand.exposed += ready * twin->odds[seat];
    }
  }
  return hand;
}

static Set with_sheep(const Game *game, Set seats, int sheep) {
  EACH(seat, seats) if (game->seats[seat].sheep != sheep) seats &= ~BIT(seat);
  return seats;
}

static double chosen(const Game *game, int seat, Set rivals, const double *up) {
  double unopposed = 1, equals = 0;
  EACH(rival, rivals) {
    int ahead = SIZE(game->seats[seat].pairs) - SIZE(game->seats[rival].pairs);
    if (ahead > 0) unopposed *= 1 - up[rival];
    if (ahead == 0) equals += up[rival];
  }
  return unopposed / (1 + equals);
}

static void next_turn(const Situation *now, Set others, const double *up, Forecast *odds) {
  const Game *game = now->game;
  double unclaimed = 1;
  for (int sheep = 0; sheep < 2; sheep++) {
    Set group = with_sheep(game, others, sheep), rivals = 0, own = 0;
    double reserve = 0, bid = 0, nobody = 1;
    EACH(seat, group) {
      int player = game->seats[seat].player;
      if (player == mover(game)) reserve += up[seat];
      if (player == now->memory->player) own |= BIT(seat);
      else if (player != mover(game)) rivals |= BIT(seat);
      nobody *= 1 - up[seat];
    }
    EACH(seat, own) bid = fmax(bid, up[seat] * chosen(game, seat, rivals, up));
    odds->stays += unclaimed * reserve;
    odds->crown += unclaimed * (1 - reserve) * bid;
    unclaimed *= nobody;
  }
  odds->stays += unclaimed;
}

static double team_keeps_crown(const Game *game, Set others, const double *up) {
  double keeps = 0, unclaimed = 1;
  for (int sheep = 0; sheep < 2; sheep++) {
    double no_partner = 1, nobody = 1;
    EACH(seat, with_sheep(game, others, sheep)) {
      if (asker(game, seat) == PARTNER_ASKS) no_partner *= 1 - up[seat];
      nobody *= 1 - up[seat];
    }
    keeps += unclaimed * (1 - no_partner);
    unclaimed *= nobody;
  }
  return keeps + unclaimed;
}

static void given_holder(
    const Situation *now, int holder, const double *up, Forecast *odds, TeamForecast *team) {
  const Game *game = now->game;
  const Seat *seat = &game->seats[holder];
  Set others = all_seats(game) & ~BIT(game->emperor);
  double none_down = 1, one_down = 0, down = 0;
  EACH(other, others) {
    one_down = one_down * up[other] + none_down * (1 - up[other]);
    none_down *= up[other], down += 1 - up[other];
  }
  double exposed = HAS(others, now->held) ? 1 - up[now->held] : 0, demand = none_down + one_down;
  double lie = holder == game->emperor ? 0 : demand * up[holder];
  *odds = (Forecast){0};
  next_turn(now, others, up, odds);
  if (holder == game->emperor) {
    odds->pair = none_down, odds->robbed = exposed / fmax(down, 1);
  } else {
    int mine = seat->player == now->memory->player;
    if (!seat->sheep) {
      odds->crown += lie * (mine - odds->crown);
      odds->stays += lie * ((seat->player == mover(game)) - odds->stays);
    }
    odds->pair = demand + (1 - demand) * (1 - up[holder]) / fmax(down, 2) / SIZE(seat->cards);
    odds->caught = lie * mine * seat->sheep;
    odds->robbed = (1 - demand) * exposed / fmax(down, 2);
  }
  double keeps = game->teams ? team_keeps_crown(game, others, up) : 0;
  if (!seat->sheep) keeps += lie * ((asker(game, holder) == PARTNER_ASKS) - keeps);
  team->crown = HAS(now->rivals, game->emperor) ? 1 - keeps : keeps;
  team->caught = lie * HAS(now->partners, holder);
}

/* The seats in `settled` raise if they are in `raised`. The others follow their habits. */
static void forecast(const Situation *now, const Places *held_by, Set settled, Set raised,
                     Forecast *total, TeamForecast *team_total) {
  const Game *game = now->game;
  double up[MAX_SEATS];
  *total = (Forecast){0}, *team_total = (TeamForecast){0};
  EACH(seat, all_seats(game))
    up[seat] = HAS(settled, seat) ? HAS(raised, seat) : raises(now->memory, game, seat, 0);
  EACH(holder, all_seats(game)) {
    double odds = held_by->odds[holder], lacking = up[holder];
    if (odds <= 0.01) continue;
    if (!HAS(settled, holder)) up[holder] = raises(now->memory, game, holder, 1);
    Forecast one;
    TeamForecast team;
    given_holder(now, holder, up, &one, &team);
    up[holder] = lacking;
    total->pair += odds * one.pair, total->crown += odds * one.crown;
    total->stays += odds * one.stays, total->caught += odds * one.caught;
    total->robbed += odds * one.robbed;
    team_total->crown += odds * team.crown, team_total->caught += odds * team.caught;
  }
}
