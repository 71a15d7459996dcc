"""The peers by name. Each is imported when it is asked for, as its package may be missing."""

from halfpoint.errors import InputError
from halfpoint.peers.base import Peer

PEERS = ("kickscore", "trueskillthroughtime", "whr")


def load_peer(name: str) -> type[Peer]:
    try:
        if name == "kickscore":
            from halfpoint.peers.kick import Kickscore

            return Kickscore
        if name == "trueskillthroughtime":
            from halfpoint.peers.through_time import ThroughTime

            return ThroughTime
        from halfpoint.peers.whole_history import WholeHistory

        return WholeHistory
    except ModuleNotFoundError:
        raise InputError(f"The peer {name} is optional. Install the package {name}.") from None
