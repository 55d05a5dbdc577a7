"""Posterior, evidence and forecasts of the six models."""
