"""Small past-tense facts. Applying one assigns what it says and consults no rule.

A class's tag is its stored topic. Topics and fields are a released format: to change one,
add a `.v2` class and keep the old.
"""
