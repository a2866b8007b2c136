"""The weight presets, installed as advisor.presets."""
