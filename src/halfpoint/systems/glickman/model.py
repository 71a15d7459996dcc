"""The paper's stated model, priors and forecasts, apart from how a period is absorbed."""

from dataclasses import dataclass
from typing import ClassVar

from halfpoint.arrays import Floats
from halfpoint.compiled import kernel
from halfpoint.model.outcomes import OutcomeModel
from halfpoint.model.published import TABLE_2
from halfpoint.model.scale import POINTS
from halfpoint.systems.base import State, System, parameter
from halfpoint.systems.glickman.factored import Coefficients, nine_node_forecast


@dataclass(frozen=True)
class PaperModel(System):
    """Defaults are the ICCF's (Table 2). τ is added only to an RD under `cap` points."""

    beta0: float = parameter(TABLE_2["beta0"], -12, 12, 1.5)
    beta1: float = parameter(TABLE_2["beta1"], -1, 2, 0.3)
    tau: float = parameter(TABLE_2["tau"], 0.003, 3, 1, log=True)
    alpha0: float = parameter(0.0, -8, 8, 1)
    alpha1: float = parameter(0.0, -1, 1, 0.2)
    cap: float = 120.0

    weak_priors: ClassVar[bool] = False  # the paper maximises the likelihood alone

    @property
    def outcomes(self) -> OutcomeModel:
        return OutcomeModel(*self.coefficients)

    @property
    def coefficients(self) -> Coefficients:
        return float(self.beta0), float(self.beta1), float(self.alpha0), float(self.alpha1)

    def widen(self, state: State) -> State:
        return _widen(state, self.tau**2, (self.cap / POINTS) ** 2)

    def forecast(self, white: State, black: State, advantage: Floats) -> Floats:
        return nine_node_forecast(white, black, advantage, self.coefficients)


@kernel
def _widen(state: State, step_variance: float, cap: float) -> State:
    prior = state.copy()
    for player in prior:
        if player["variance"] < cap:
            player["variance"] += step_variance
    return prior
