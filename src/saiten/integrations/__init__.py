"""Bridges to pytest and to other evaluation tools."""
