"""Standings for one event, from each entrant's strength and solidity."""
