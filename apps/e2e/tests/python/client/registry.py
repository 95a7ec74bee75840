from bitfab import ReplayConcurrency, ReplayRegistry
from shop import answer, client

registry = ReplayRegistry().register(
    "shop", client, answer, concurrency=ReplayConcurrency(primitive="process", memory_throttle=False)
)
