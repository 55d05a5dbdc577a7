"""Compiled inner loops.

Every kernel works on many candidate models at once. The last axis of its arrays is the *lane*, one per
candidate, and is the innermost loop: the processor's vector units then make code that is generic in the
order as fast as code written out for each one.
"""
