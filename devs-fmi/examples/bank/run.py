"""Runs the FMU of the bank, whose path is the argument, with FMPy. A third teller comes at time 50."""

import sys

import fmpy
import numpy
from fmpy.validation import validate_fmu

fmu = sys.argv[1]
problems = validate_fmu(fmu)
if problems:
    sys.exit("\n".join(problems))

staffing = numpy.array([(0, 2), (50, 2), (50, 3), (100, 3)], dtype=[("time", float), ("tellers", "uint32")])
result = fmpy.simulate_fmu(
    fmu, stop_time=100, output_interval=10, start_values={"arrival_rate": 2.5, "seed": 7}, input=staffing
)
for time, served, mean_stay in result[["time", "served", "mean_stay"]]:
    print(float(time), int(served), float(mean_stay))
