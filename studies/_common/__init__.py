"""Errors, files and wording, which every part of `studies` needs."""
