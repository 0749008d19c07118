"""Pools of low-priority processes, for all work that would hold the serving process up."""
