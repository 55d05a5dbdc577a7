"""A program of its own, which turns a workbook into rows of cells.

A few damaged bytes can make a workbook library ask for gigabytes and abort, which must not take the server
down. These files therefore import nothing from the rest of the package, and start quickly.
"""
