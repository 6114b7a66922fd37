"""Frames in; readings and dice out."""
