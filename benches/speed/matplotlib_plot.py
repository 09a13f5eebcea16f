"""Plots a statistics.txt with numpy and matplotlib, as simply as that can be done."""

import sys

import matplotlib

matplotlib.use("Agg")
import matplotlib.pyplot as plt
import numpy

fields, won = numpy.loadtxt(sys.argv[1], dtype=int, unpack=True)
plt.bar(range(9), 100 * numpy.bincount(fields, won) / numpy.bincount(fields))
plt.title("Which start field wins most?")
plt.xlabel("Start field")
plt.ylabel("Win rate (%)")
plt.savefig("matplotlib.png")
