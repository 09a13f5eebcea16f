"""Counts a statistics.txt with polars, and prints the seconds taken without start-up and import."""

import sys
import time

import polars

start = time.perf_counter()
rows = polars.read_csv(sys.argv[1], separator=" ", has_header=False, new_columns=["field", "won"])
counts = rows.group_by("field").agg(polars.len(), polars.col("won").sum())
print(time.perf_counter() - start)
