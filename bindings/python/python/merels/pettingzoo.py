"""The games as an environment of PettingZoo, which the extra `pettingzoo` installs."""

import operator
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from merels import Batch, Board, Encoding, IllegalMoveError, OptionError

__all__ = ["MorrisEnv", "env"]

Observation: TypeAlias = dict[str, NDArray[Any]]
RenderMode: TypeAlias = Literal["ansi", "human"]

_AGENTS = {"white": "player_0", "black": "player_1"}


def env(
    variant: str | None = None,
    fen: str | None = None,
    *,
    render_mode: RenderMode | None = None,
    **rules: str | int | bool,
) -> AECEnv[str, Observation, int | None]:
    """A MorrisEnv that also refuses to be used before `reset`."""
    return OrderEnforcingWrapper(MorrisEnv(variant, fen, render_mode=render_mode, **rules))


class MorrisEnv(AECEnv[str, Observation, int | None]):
    """Two agents, of which `player_0` is White. An action is a whole turn, by its number in `encoding`.

    An observation has the planes from that agent's side, and its mask. The end of a game gives 1 for a
    win, -1 for a loss and 0 for a draw. An illegal action raises IllegalMoveError.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012 (the base class declares it so)
        "name": "merels_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str | None = None,
        fen: str | None = None,
        *,
        render_mode: RenderMode | None = None,
        **rules: str | int | bool,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise OptionError(f"render_mode is ansi, human or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.board = Board(variant, fen, **rules)
        self.encoding = Encoding(variant, **rules)
        self.possible_agents = list(_AGENTS.values())
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._other_side = [
            self.encoding.planes.index(_from_other_side(name)) for name in self.encoding.planes
        ]

    def action_space(self, agent: str) -> spaces.Space[int | None]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. Nothing in it is random, and PettingZoo has any options accepted."""
        self.board = self.board.root()
        self.agents = self.possible_agents[:]
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._begin_turn()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError(f"{self.agent_selection} must move: the game is not over")
        self.board.push(self.encoding.move(operator.index(action)))
        self._begin_turn()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise KeyError(agent)
        batch = Batch([self.board])
        planes, mask = batch.planes()[0], batch.masks()[0].view(np.int8)
        if agent != _AGENTS[self.board.turn]:
            planes, mask = planes[self._other_side], np.zeros_like(mask)
        return {"observation": planes, "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.board)
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin_turn(self) -> None:
        outcome = self.board.outcome()
        self.agent_selection = _AGENTS[self.board.turn]
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if outcome and outcome.winner:
            self.rewards = {agent: 1.0 if side == outcome.winner else -1.0 for side, agent in _AGENTS.items()}
        # Only the last turn has a reward, so there is nothing to add up.
        self._cumulative_rewards = self.rewards.copy()

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.encoding.move_count)

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes = spaces.Box(0, 1, (len(self.encoding.planes), len(self.encoding.points)), np.float32)
        mask = spaces.Box(0, 1, (self.encoding.move_count,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})


def _from_other_side(plane: str) -> str:
    return plane.replace("mover", "opponent") if "mover" in plane else plane.replace("opponent", "mover")
