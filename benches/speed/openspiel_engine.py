"""OpenSpiel's gomoku with its C++ MCTSBot, as a Gomocup engine. Needs: pip install open_spiel"""

import random
import sys

import pyspiel

SIMULATIONS = 10_000

size, win, moves = 0, 5, []


def answer():
    game = pyspiel.load_game("gomoku", {"size": size, "connect": win})
    state = game.new_initial_state()
    for action in moves:
        state.apply_action(action)
    evaluator = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(30))
    bot = pyspiel.MCTSBot(game, evaluator, 2, SIMULATIONS, 1000, True, random.getrandbits(30), False)
    moves.append(bot.step(state))
    print(f"{moves[-1] % size},{moves[-1] // size}", flush=True)


for line in sys.stdin:
    words = line.replace(",", " ").split() or [""]
    if words[0] in ("START", "RESTART"):
        size, moves = int(words[1]) if words[1:] else size, []
        print("OK", flush=True)
    elif words[:2] == ["INFO", "win"]:
        win = int(words[2])
    elif words[0] == "END":
        break
    elif words[0] == "TURN":
        moves.append(int(words[2]) * size + int(words[1]))
    elif words[0].isdigit():
        moves.append(int(words[1]) * size + int(words[0]))
    if words[0] in ("TURN", "BEGIN", "DONE"):
        answer()
