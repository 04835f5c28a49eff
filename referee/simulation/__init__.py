"""Bots play whole games, through the same judge as people, so that a rule can be measured."""
