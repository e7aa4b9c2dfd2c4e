import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import merels
from merels.pettingzoo import env


def test_the_librarys_own_tests_pass(rules, capsys):
    api_test(env(**rules), num_cycles=300)
    assert "Passed API test" in capsys.readouterr().out
    seed_test(lambda: env(**rules), num_cycles=50)


@pytest.mark.parametrize(
    ("fen", "move", "rewards"),
    [
        ("WW./BB./... w 1 1", "c3", {"player_0": 1, "player_1": -1}),
        ("WW./BB./W.. b 0 1", "c2", {"player_0": -1, "player_1": 1}),
        ("WW./B.W/BB. w 0 0 99", "c2-c1", {"player_0": 0, "player_1": 0}),
    ],
)
def test_the_end_rewards_both_and_reset_starts_again(fen, move, rewards):
    game = env("three", fen)
    for _ in range(2):
        game.reset()
        game.step(game.unwrapped.encoding.number(move))
        seen = {}
        for agent in game.agent_iter():
            _, seen[agent], terminated, _, _ = game.last()
            assert terminated
            game.step(None)
        assert seen == rewards


def test_each_agent_sees_the_board_from_its_side():
    game = env(render_mode="ansi")
    game.reset()
    game.step(game.unwrapped.encoding.number("d6"))
    white, black = game.observe("player_0"), game.observe("player_1")
    assert (white["action_mask"].sum(), black["action_mask"].sum()) == (0, 23)
    assert np.array_equal(white["observation"][:4], black["observation"][[1, 0, 3, 2]])
    assert white["observation"][0].sum() == 1
    assert "Black to move" in game.render()


def test_bad_actions_and_options_are_refused():
    game = env()
    game.reset()
    for action in 0, None, 15000:
        with pytest.raises(merels.MoveError):
            game.step(action)
    assert game.agent_selection == "player_0"
    with pytest.raises(merels.OptionError, match="render_mode"):
        env(render_mode="rgb_array")
