"""Anchors: how they are written, and resolving them in source code and Mendix models."""
