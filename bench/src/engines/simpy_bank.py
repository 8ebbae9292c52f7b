"""The bank of the world views in SimPy. Prints the number served, their mean stay and the seconds taken."""

import json
import random
import sys
import time
from collections.abc import Iterator

import simpy

customers = int(sys.argv[1])
mean_gap = float(sys.argv[2])
mean_service = float(sys.argv[3])

stream = random.Random(1)
env = simpy.Environment()
teller = simpy.Resource(env, capacity=1)
stays: list[float] = []


def customer() -> Iterator[simpy.Event]:
    arrived = env.now
    with teller.request() as turn:
        yield turn
        yield env.timeout(stream.expovariate(1 / mean_service))
    stays.append(env.now - arrived)


def door() -> Iterator[simpy.Event]:
    for _ in range(customers):
        yield env.timeout(stream.expovariate(1 / mean_gap))
        env.process(customer())


env.process(door())
start = time.perf_counter()
env.run()
seconds = time.perf_counter() - start
print(json.dumps([len(stays), sum(stays) / len(stays), seconds]))
