"""The peers by name. Each is imported when it is asked for, as its package may be missing."""

from halfpoint.errors import InputError
from halfpoint.studies.peers.base import Peer

PEERS = ("kickscore", "trueskillthroughtime", "whr")


def load_peer(name: str) -> type[Peer]:
    """The class of one of `PEERS`, or an `InputError` if its package is missing."""
    try:
        if name == "kickscore":
            from halfpoint.studies.peers.kick import Kickscore

            return Kickscore
        if name == "trueskillthroughtime":
            from halfpoint.studies.peers.through_time import ThroughTime

            return ThroughTime
        from halfpoint.studies.peers.whole_history import WholeHistory

        return WholeHistory
    except ModuleNotFoundError:
        raise InputError(f"The peer {name} is optional. Install the package {name}.") from None
