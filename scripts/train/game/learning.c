/* Plays games, and sums the slopes by which the networks should move. scripts/train calls it.
 *
 * A critic learns the odds of winning from a position. A price is then fitted to how far those odds
 * moved after the choice, beside the other choices that were open. */

#include <stdlib.h>

#include "decision.h"
#include "opponents.h"

#define PRICE 0.1f     /* A price is this much of a network's output, so that weights are near 1. */
#define DISCOUNT 0.997 /* Each decision costs a little, so that a stalled game is worth least. */
#define TRACE 0.6      /* This much of the critic's next error is blamed on a choice. */
#define RANDOM 0.02    /* A learner tries any choice at all this often. */

enum { UNITS = 32, CRITIC = KINDS, MOST_MOVES = 600, MOST_STEPS = MOST_MOVES };

/* A network has a row for its output's weights, one for its biases, and one for each input. */
typedef float Row[UNITS];

typedef struct {
  Decision decision;
  Features for_critic;
  double surprise[MAX_CHOICES]; /* This is 1 for the choice that was made, less the odds of each. */
  double gain;                  /* This is its price, over the expected one. */
  int player;
} Step;

typedef struct {
  const Row *const *networks;
  Row *const *slopes;
  double spread; /* A learner often tries a choice that is this much cheaper than the best. */
  Chance chance;
  Game game;
  Player players[MAX_SEATS];
  Memory memories[MAX_SEATS];
  int step_count;
  Step steps[MOST_STEPS * 2];
} Table;

static void feed(float *restrict sums, const Row *restrict rows, const Features *inputs) {
  for (int input = 0; input < inputs->length; input++)
    if (inputs->values[input])
      for (int unit = 0; unit < UNITS; unit++)
        sums[unit] += inputs->values[input] * rows[input][unit];
}

static void spread_over(Row *restrict rows, const float *restrict back, const Features *inputs) {
  for (int input = 0; input < inputs->length; input++)
    if (inputs->values[input])
      for (int unit = 0; unit < UNITS; unit++)
        rows[input][unit] += inputs->values[input] * back[unit];
}

/* Gives the output for each choice. With `errors`, it also adds to `slope` the slope of
 * the sum of each output times its error. */
void run(const Row *network, const Features *position, const Features *choices, int count,
         double *outputs, const double *errors, Row *slope) {
  Row shared, hidden, back, shared_back = {0};
  memcpy(shared, network[1], sizeof shared);
  feed(shared, network + 2, position);
  for (int choice = 0; choice < count; choice++) {
    memcpy(hidden, shared, sizeof hidden);
    feed(hidden, network + 2 + position->length, &choices[choice]);
    float output = 0;
    for (int unit = 0; unit < UNITS; unit++) output += fmaxf(hidden[unit], 0) * network[0][unit];
    outputs[choice] = output;
    if (!errors) continue;
    for (int unit = 0; unit < UNITS; unit++) {
      float error = hidden[unit] > 0 ? errors[choice] : 0;
      slope[0][unit] += error * hidden[unit];
      back[unit] = error * network[0][unit];
      shared_back[unit] += back[unit];
    }
    spread_over(slope + 2 + position->length, back, &choices[choice]);
  }
  if (!errors) return;
  for (int unit = 0; unit < UNITS; unit++) slope[1][unit] += shared_back[unit];
  spread_over(slope + 2, shared_back, position);
}

/* Objects that were never seen are all one choice, and would crowd out the others. */
static void drop_repeats(Decision *decision) {
  int kept = 0;
  size_t bytes = decision->choices[0].length * sizeof(float);
  for (int choice = 0; choice < decision->count; choice++) {
    const float *values = decision->choices[choice].values;
    int other = 0;
    while (other < kept && memcmp(decision->choices[other].values, values, bytes)) other++;
    if (other < kept) continue;
    memmove(decision->choices[kept].values, values, bytes);
    decision->moves[kept++] = decision->moves[choice];
  }
  decision->count = kept;
}

/* As in hard.py, the crown goes to a partner whenever it may. */
static void keep_partners(Decision *decision, Set partners) {
  int kept = 0;
  for (int choice = 0; choice < decision->count; choice++) {
    if (!HAS(partners, decision->moves[choice].what)) continue;
    decision->choices[kept] = decision->choices[choice];
    decision->moves[kept++] = decision->moves[choice];
  }
  if (kept) decision->count = kept;
}

/* The critic also sees the hidden cards, which makes it far less noisy. No bot uses it in play. */
static void describe_for_critic(Step *step, const Situation *now, const Move *ask) {
  const Game *game = now->game;
  Features *features = &step->for_critic;
  Memory all_seeing = *now->memory;
  Situation truth;
  EACH(seat, all_seats(game)) place(&all_seeing, seat, game->seats[seat].cards);
  explain(&truth, game, &all_seeing);
  *features = step->decision.position;
  add_position(features, &truth);
  for (int kind = 0; kind < KINDS; kind++) ADD(features, kind == step->decision.kind);
  Set asked = ask ? pair_of(ask->what) : 0;
  ADD(features, ask ? finds(now, ask->what, 0) : 0, (now->cards & asked) != 0,
      SIZE(game->seats[game->emperor].cards & asked) == 2);
}

static Move learner_choice(Table *table, int player, const Move *ask) {
  Step *step = &table->steps[table->step_count++];
  Decision *decision = &step->decision;
  Situation now;
  double prices[MAX_CHOICES], odds[MAX_CHOICES], best = -1e9, total = 0;
  explain(&now, &table->game, &table->memories[player]);
  describe(decision, &now, ask);
  if (decision->kind == FLIP) drop_repeats(decision);
  if (decision->kind == CROWN) keep_partners(decision, now.partners);
  describe_for_critic(step, &now, ask);
  int count = decision->count, made = count - 1;
  run(table->networks[decision->kind], &decision->position, decision->choices, count, prices, 0, 0);
  for (int choice = 0; choice < count; choice++) best = fmax(best, prices[choice] *= PRICE);
  for (int choice = 0; choice < count; choice++)
    total += odds[choice] = exp((prices[choice] - best) / table->spread);
  double drawn = uniform(&table->chance);
  for (int choice = count - 1; choice >= 0; choice--) {
    odds[choice] = (1 - RANDOM) * odds[choice] / total + RANDOM / count;
    if (drawn >= 0) made = choice;
    drawn -= odds[choice];
  }
  step->player = player, step->gain = 0;
  for (int choice = 0; choice < count; choice++) {
    step->surprise[choice] = (choice == made) - odds[choice];
    step->gain += step->surprise[choice] * prices[choice];
  }
  return decision->moves[made];
}

static void learn(Table *table, int player, int won) {
  static const Features NO_CHOICE;
  double next_odds = won, next_error = 0, odds, unused[MAX_CHOICES], errors[MAX_CHOICES];
  for (Step *step = table->steps + table->step_count; step-- > table->steps;) {
    if (step->player != player) continue;
    Decision *decision = &step->decision;
    run(table->networks[CRITIC], &step->for_critic, &NO_CHOICE, 1, &odds, 0, 0);
    double error = DISCOUNT * (next_odds + TRACE * next_error) - odds - step->gain;
    for (int choice = 0; choice < decision->count; choice++)
      errors[choice] = error * step->surprise[choice];
    run(table->networks[decision->kind], &decision->position, decision->choices, decision->count,
        unused, errors, table->slopes[decision->kind]);
    run(table->networks[CRITIC], &step->for_critic, &NO_CHOICE, 1, unused, &error,
        table->slopes[CRITIC]);
    next_odds = odds, next_error = error;
  }
}

static Move next_move(Table *table) {
  Game *game = &table->game;
  Move moves[MAX_CHOICES], move;
  int can_be_forced = game->phase == DRAW || game->phase == CROWN;
  if (can_be_forced && legal_moves(game, moves) == 1) move = moves[0];
  else if (table->players[mover(game)].kind == LEARNER)
    move = learner_choice(table, mover(game), 0);
  else move = scripted_move(game, table->players, &table->chance);
  if (game->phase == DRAW) move.detail = any_of(&table->chance, game->seats[move.what].cards);
  if (game->phase == FLIP) table->players[mover(game)].recalled = BIT(move.what);
  if (game->phase != ASK) return move;

  Set raised = move.detail;
  table->players[mover(game)].asked |= BIT(move.what);
  for (int index = 0; index < game->players; index++) {
    const Player *player = &table->players[index];
    Set seats = answered_by(game, index);
    /* As in hard.py, a learner tells a partner the truth, which is what a normal player does. */
    int chooses = seats && player->kind == LEARNER && !on_one_team(game, index, mover(game));
    if (chooses) raised |= learner_choice(table, index, &move).detail;
    else raised |= scripted_answer(game, player, seats, move.what, &table->chance);
  }
  return (Move){move.what, raised};
}

static void deal(Game *game, int players, int dummy, int teams, Chance *chance) {
  int seats = players + dummy < 4 ? 4 : players + dummy;
  *game = (Game){players, teams, seats};
  Set deck = all_cards(game), objects = BIT(2 * seats) - 1;
  for (int dealt = 0; deck; dealt++) {
    Set card = BIT(any_of(chance, deck));
    game->seats[dealt % seats].cards |= card, deck &= ~card;
  }
  for (int index = 0; objects; index++) {
    int object = any_of(chance, objects);
    game->objects[index] = object / 2, objects &= ~BIT(object);
  }
  open_game(game);
}

static void play(Table *table) {
  Game *game = &table->game;
  Set learners = 0;
  for (int player = 0; player < game->players; player++)
    if (table->players[player].kind == LEARNER) learners |= BIT(player);
  table->step_count = 0;
  EACH(player, learners) see_opening(&table->memories[player], game, player);
  for (int moves = 0; moves < MOST_MOVES && table->step_count < MOST_STEPS; moves++) {
    apply(game, next_move(table));
    if (game->phase == OVER) break;
    EACH(player, learners) see(&table->memories[player], game);
  }
  EACH(player, learners)
    learn(table, player, game->winner != NONE && on_one_team(game, player, game->winner));
}

/* One game: its players and whether it has a dummy, then each player's kind and habit. */
typedef struct {
  int players, dummy, kinds[MAX_SEATS], habits[MAX_SEATS];
} Seating;

/* Notes each game's winner, or NONE. Returns 0 if there is no memory for a table. */
int play_games(const Row *const *networks, Row *const *slopes, int teams, double spread,
               uint64_t seed, const Seating *seatings, int count, int *winners) {
  Table *table = malloc(sizeof *table);
  if (!table) return 0;
  table->networks = networks, table->slopes = slopes, table->spread = spread;
  table->chance = (Chance){seed};
  for (int index = 0; index < count; index++) {
    const Seating *seating = &seatings[index];
    for (int player = 0; player < seating->players; player++)
      table->players[player] = (Player){seating->kinds[player], seating->habits[player]};
    deal(&table->game, seating->players, seating->dummy, teams, &table->chance);
    play(table);
    winners[index] = table->game.winner;
  }
  free(table);
  return 1;
}

/* The rest follows one game that the engine plays, so that tests can hold this copy to it. */

static Game followed;
static Memory followers[MAX_SEATS];

const Game *follow_opening(
    int players, int seats, int teams, const Set *hands, const int *objects) {
  followed = (Game){players, teams, seats};
  for (int seat = 0; seat < seats; seat++) followed.seats[seat].cards = hands[seat];
  memcpy(followed.objects, objects, 2 * seats * sizeof *objects);
  open_game(&followed);
  for (int player = 0; player < players; player++)
    see_opening(&followers[player], &followed, player);
  return &followed;
}

void follow_move(const Move *move) {
  apply(&followed, *move);
  for (int player = 0; player < followed.players; player++) see(&followers[player], &followed);
}

/* Returns how many numbers the critic is given. */
int follow_decision(int player, const Move *ask, Decision *decision) {
  static Step step;
  Situation now;
  explain(&now, &followed, &followers[player]);
  describe(&step.decision, &now, ask);
  describe_for_critic(&step, &now, ask);
  *decision = step.decision;
  return step.for_critic.length;
}
