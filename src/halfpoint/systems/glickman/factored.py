"""The outcome model of Eq. 3, with its exponentials factored.

Every logit is linear in both strengths, so each exponential splits into one factor a player. Found
once for each player and period, they leave a game nothing but products and a division.
"""

import math

from halfpoint.compiled import inner

Coefficients = tuple[float, float, float, float]  # β0, β1, α0, α1
Factors = tuple[float, float, float]


@inner
def node_factors(
    mean: float, reach: float, coefficients: Coefficients
) -> tuple[Factors, Factors, Factors]:
    """A player's factors at θ = mean − reach, mean and mean + reach:

    win = exp(θ)        draw = exp((β0 + (1 + β1)·θ)/2)        colour = exp((α0 + α1·θ)/8)
    """
    beta0, beta1, alpha0, alpha1 = coefficients
    # Far beyond any real rating; keeps a filter that has run away finite.
    mean, reach = min(max(mean, -100.0), 100.0), min(reach, 20.0)
    win, win_step = math.exp(mean), math.exp(reach)
    draw = math.exp((beta0 + (1 + beta1) * mean) / 2)
    draw_step = math.exp((1 + beta1) * reach / 2)
    colour = math.exp((alpha0 + alpha1 * mean) / 8) if alpha0 or alpha1 else 1.0
    colour_step = math.exp(alpha1 * reach / 8) if alpha1 else 1.0
    return (
        (win / win_step, draw / draw_step, colour / colour_step),
        (win, draw, colour),
        (win * win_step, draw * draw_step, colour * colour_step),
    )


@inner
def node_probabilities(white: Factors, black: Factors, advantage: float) -> Factors:
    """Eq. 3, multiplied through by c = colour_w·colour_b, which is 1 at a neutral venue:

    P(White wins, draw, Black wins) ∝ (win_w·c², draw_w·draw_b·c, win_b)
    """
    colour = white[2] * black[2] if advantage else 1.0
    win, draw, loss = white[0] * colour * colour, white[1] * black[1] * colour, black[0]
    scale = 1 / (win + draw + loss)
    return win * scale, draw * scale, loss * scale
