"""The names of the methods in the accuracy tables, and the approximation between each two."""

RUNGS = "one-step", "mode", "two-nodes", "many-nodes", "joint"
ONE_STEP, MODE, TWO, MANY, JOINT = RUNGS
OVERRIDE = "-override"  # after a rung's name: a draw scores ½
DEPLOYED = ONE_STEP + OVERRIDE
EP = "glickman-ep"
SMOOTHER = "smoother"

# From the deployed rule to the reference. Summed player by player, they are its whole error.
CAUSES = {
    "override": (DEPLOYED, ONE_STEP),
    "single_step": (ONE_STEP, MODE),
    "mode_for_mean": (MODE, TWO),
    "two_nodes": (TWO, MANY),
    "opponents_at_priors": (MANY, JOINT),
}
