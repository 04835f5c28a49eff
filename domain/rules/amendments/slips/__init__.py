"""Slips: what an amendment may say, but surely doesn't mean. Finding one changes no verdict."""
