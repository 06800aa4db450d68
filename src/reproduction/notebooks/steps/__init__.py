"""One step for each notebook.

A notebook's code runs in its kernel, where the fingerprint cannot follow it. So each step repeats
its notebook's imports as lazy ones: they are never run, and they count in the fingerprint.
"""
