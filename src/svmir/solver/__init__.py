"""Penalised hyperplanes with a free intercept, each certified by its duality gap.

A hyperplane θ = (w, b) minimises ½‖w‖² + Σ cost_i · loss_i(w'z_i + b). `piecewise` solves the
losses that have a corner, and `newton` the smooth ones of `losses`. Both take several problems on
the same rows at once.
"""
