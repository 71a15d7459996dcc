"""Small TRF reports of invented players."""


def player_line(number, name, points, rank, *cells):
    """Each cell is an opponent, a colour and a result, as in `2 w 1`."""
    start = f"001 {number:4} m    {name:33} {2100 - 10 * number:4} FID {900000 + number:11}"
    return f"{start} 1990/01/01 {points:4.1f} {rank:4}" + "".join(f"{c:>10}" for c in cells)


def team_line(number, name, match_points, game_points, *members):
    totals = f"{match_points:6.1f} {game_points:6.1f} {number:3} "
    return f"310 {number:3} {name:32} NICK    2000 {totals}" + "".join(f"{n:5}" for n in members)


def report(*lines):
    return "\n".join(["012 Club Swiss", "042 2024/03/02", "052 2024/03/03", *lines, ""])


# Six games, a forfeit, an allocated bye, a half-point bye and two withdrawals.
SWISS = report(
    player_line(1, "Adler, Ana", 3, 1, "4 w 1", "2 b 1", "3 w 1"),
    player_line(2, "Brandt, Jörg", 1.5, 4, "5 b 1", "1 w 0", "0000 - H"),
    player_line(3, "Costa, Rui", 1.5, 3, "6 w =", "7 b +", "1 b 0"),
    player_line(4, "Dahl, Eva", 1.5, 5, "1 b 0", "6 w 1", "5 b ="),
    player_line(5, "Eder, Max", 1.5, 2, "2 w 0", "0000 - U", "4 w ="),
    player_line(6, "Falk, Ida", 0.5, 7, "3 b =", "4 b 0"),
    player_line(7, "Gori, Leo", 1, 6, "0000 - U", "3 w -", "0000 - Z"),
)

# Three teams of two boards, all playing all. South forfeits a board to North in round 1.
TEAMS = report(
    player_line(1, "N1", 1, 1, "3 w 0", "5 b 1", "0000 - -"),
    player_line(2, "N2", 1.5, 2, "4 b +", "6 w =", "0000 - -"),
    player_line(3, "S1", 1.5, 3, "1 b 1", "0000 - -", "5 w ="),
    player_line(4, "S2", 0, 6, "2 w -", "0000 - -", "6 b 0"),
    player_line(5, "W1", 0.5, 5, "0000 - -", "1 w 0", "3 b ="),
    player_line(6, "W2", 1.5, 4, "0000 - -", "2 b =", "4 w 1"),
    f"013 {'North':32}   1    2",
    f"013 {'South':32}   3    4",
    f"013 {'West':32}   5    6",
)
