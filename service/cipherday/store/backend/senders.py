"""Sending a batch of commands to one Redis, or to a cluster. An error reply is a value."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import AbstractConnection
from redis.exceptions import ReadOnlyError, RedisClusterException, ResponseError
from redis.retry import Retry

from cipherday.settings import Settings, redis_nodes

# Two attempts at this timeout keep a frozen Redis inside the five seconds that we promise.
_TIMEOUT_SECONDS = 1.5
_KEYS_PER_SCAN = 1000
_KEYS_TRIED = 2000

REDIS_FAILURES = (redis.RedisError, RedisClusterException, OSError)

Argument = bytes | str | int
Command = tuple[Argument, ...]


class SingleSender:
    """Sends on a bare connection, since redis-py's pipeline costs more than the rules do."""

    def __init__(self, settings: Settings) -> None:
        self._client = redis.Redis.from_url(
            redis_nodes(settings.redis_url or "")[0], **_options(settings)
        )
        self._connection = self.open_spare()

    def send(self, commands: Sequence[Command]) -> list[Any]:
        try:
            packed = b"".join(map(hiredis.pack_command, commands))  # type: ignore[arg-type]
            self._connection.send_packed_command([packed])  # type: ignore[no-untyped-call]
            return [self._read() for _ in commands]
        except Exception:
            # Replies still on their way must never be taken for the next batch's.
            self._connection.disconnect()  # type: ignore[no-untyped-call]
            raise

    def open_spare(self) -> AbstractConnection:
        return _connection_like(self._client)

    def scan_hashes(self, pattern: str) -> Iterator[bytes]:
        return _scan_hashes(self._client, pattern)

    def primary_of(self, key: str) -> str:
        return ""

    def key_on_each_primary(self) -> dict[str, str]:
        return {"": "cd:ready"}

    def _read(self) -> Any:
        try:
            return self._connection.read_response()
        except ReadOnlyError:
            # After a failover, the address leads to the new primary only on a new connection.
            raise
        except ResponseError as error:
            return error


class ClusterSender:
    def __init__(self, settings: Settings) -> None:
        first, *others = redis_nodes(settings.redis_url or "")
        nodes = [ClusterNode(url.hostname, url.port or 6379) for url in map(urlsplit, others)]  # type: ignore[no-untyped-call]
        self._client: Any = redis.RedisCluster.from_url(
            first, startup_nodes=nodes, **_options(settings)
        )

    def send(self, commands: Sequence[Command]) -> list[Any]:
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        replies: list[Any] = pipeline.execute(raise_on_error=False)
        return replies

    def open_spare(self) -> AbstractConnection:
        return _connection_like(self._client.get_redis_connection(self._client.get_random_node()))

    def scan_hashes(self, pattern: str) -> Iterator[bytes]:
        for node in self._client.get_primaries():
            yield from _scan_hashes(self._client.get_redis_connection(node), pattern)

    def primary_of(self, key: str) -> str:
        return str(self._client.get_node_from_key(key).name)

    def key_on_each_primary(self) -> dict[str, str]:
        keys: dict[str, str] = {}
        for number in range(_KEYS_TRIED):
            key = f"cd:ready:{{{number}}}"
            keys.setdefault(self.primary_of(key), key)
            if len(keys) == len(self._client.get_primaries()):
                break
        return keys


def _scan_hashes(client: redis.Redis, pattern: str) -> Iterator[bytes]:
    # On a connection that is closed afterwards, so that a worker keeps no third one.
    with redis.Redis.from_pool(_pool_like(client)) as scanner:
        yield from scanner.scan_iter(pattern, count=_KEYS_PER_SCAN, _type="hash")


def _pool_like(client: redis.Redis) -> redis.ConnectionPool:
    pool = client.connection_pool
    return redis.ConnectionPool(pool.connection_class, **pool.connection_kwargs)


def _connection_like(client: redis.Redis) -> AbstractConnection:
    pool = client.connection_pool
    connection: AbstractConnection = pool.connection_class(**pool.connection_kwargs)
    return connection


def _options(settings: Settings) -> dict[str, Any]:
    options: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": _TIMEOUT_SECONDS,
        "socket_connect_timeout": _TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    if (settings.redis_url or "").startswith("rediss:"):
        options["ssl_cert_reqs"] = "required" if settings.redis_tls_verify else "none"
        options["ssl_check_hostname"] = settings.redis_tls_verify
        options["ssl_ca_certs"] = settings.redis_ca_file and str(settings.redis_ca_file)
    return options
