"""The wall's own troubles, none of which is a reason for a takeover."""

import random
import signal
import sys
import time
from collections import Counter
from itertools import cycle

from support.cluster import Redis

from ..node import Node

REDIS_AWAY_SECONDS = 5, 20
HELD_SECONDS = 3, 7
# The rests are shorter in a short run, which would otherwise see one fault.
REST_SHARE = 0.03, 0.07


def stop_redis(redis: Redis, seconds: float) -> None:
    redis.kill()
    time.sleep(seconds)
    redis.start()


def hold(node: Node, seconds: float) -> None:
    assert node.process
    node.process.send_signal(signal.SIGSTOP)
    try:
        time.sleep(seconds)
    finally:
        node.process.send_signal(signal.SIGCONT)


def inflict(redis: Redis, nodes: dict[str, Node], seconds: float) -> Counter[str]:
    """Takes that long, and returns how often each fault came: "Redis", or a node's name."""
    chance, start, counts = random.Random(1), time.monotonic(), Counter[str]()
    for victim in cycle(victim for name in nodes for victim in ("Redis", name)):
        rest = 5 + min(seconds, 900) * chance.uniform(*REST_SHARE)
        length = chance.uniform(*(HELD_SECONDS if victim in nodes else REDIS_AWAY_SECONDS))
        if time.monotonic() + rest + length > start + seconds:
            break
        time.sleep(rest)
        print(f"soak: at {time.monotonic() - start:.0f} s, stopping {victim} for {length:.0f} s", file=sys.stderr)
        if victim in nodes:
            hold(nodes[victim], length)
        else:
            stop_redis(redis, length)
        counts[victim] += 1
    time.sleep(max(start + seconds - time.monotonic(), 0))
    return counts
