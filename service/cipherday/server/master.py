"""The gunicorn master: the listening socket, the workers and the embedded store."""

import gc
import logging
import os
import resource
import shutil
import signal
import socket
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from gunicorn import glogging
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from cipherday import limits
from cipherday.logs import configure_logging, json_handler
from cipherday.server.worker import Worker
from cipherday.settings import Settings, SettingsError, misspelt_variables
from cipherday.store.backend.embedded import EmbeddedStore

# Inside the 30 seconds that Heroku and Render allow.
_GRACE_SECONDS = 20
_OTHER_FILES = 100
_OBJECTS_BETWEEN_COLLECTIONS = 20_000

log = logging.getLogger(__name__)

AppLoader = Callable[[Settings], Any]


def serve(settings: Settings, host: str, load_app: AppLoader) -> None:
    """Run until stopped. Each worker calls `load_app` once gevent has patched it."""
    configure_logging()
    # Our lines use none of these, which would be gathered for each request.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    for warning in misspelt_variables():
        log.warning(warning)
    settings = _fit_open_files(settings)
    listener = _bind(host, settings.port)
    master_pid, store = os.getpid(), None
    cleanup = ExitStack()
    try:
        if settings.redis_url is None:
            store = EmbeddedStore(settings.data_dir)
            cleanup.callback(store.stop)
            store.start()
            settings = replace(settings, redis_url=store.url, embedded_dir=store.folder)
            log.info("Games are kept in %s.", store.folder)
        metrics = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="cipherday-run-")
        cleanup.callback(shutil.rmtree, metrics, ignore_errors=True)
        # Our matrices are small, so numpy needs no threads.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        shown_host = f"[{host}]" if ":" in host else host
        address = f"http://{shown_host}:{listener.getsockname()[1]}"
        options = _options(settings, listener.detach(), address, Path(metrics))
        _Master(_Application(options, lambda: load_app(settings)), store).run()
    finally:
        # A forked worker leaves through here too.
        if os.getpid() == master_pid:
            cleanup.close()


def _options(settings: Settings, listener: int, address: str, metrics: Path) -> dict[str, Any]:
    def forget_gauges(master: Any, worker: Any) -> None:
        for file in metrics.glob(f"gauge_live*_{worker.pid}.db"):
            file.unlink()

    return {
        "bind": f"fd://{listener}",
        "workers": settings.workers,
        "worker_class": Worker,
        "keepalive": limits.IDLE_SECONDS,
        "graceful_timeout": _GRACE_SECONDS,
        "logger_class": _JsonLogger,
        "loglevel": "warning",
        # Forwarded headers are read by the application.
        "forwarded_allow_ips": "",
        "control_socket_disable": True,
        "when_ready": lambda master: print(f"Cipherday is at {address}", flush=True),
        "child_exit": forget_gauges,
        "post_fork": _heed_an_early_stop,
        "post_worker_init": _tune_collector,
    }


def _heed_an_early_stop(master: Any, worker: Worker) -> None:
    # Until it has set its own handlers, a worker would miss the signal and be waited for.
    signal.signal(signal.SIGTERM, worker.handle_exit)


def _tune_collector(worker: Worker) -> None:
    # What is loaded by now lives for ever, so collections need not visit it. And at the
    # default threshold, the requests in flight would be scanned again and again.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _bind(host: str, port: int) -> socket.socket:
    """Bind the port now, so that one in use is reported at once. gunicorn listens later."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        raise SettingsError(
            f"Cannot listen on {host} port {port}: {error.strerror}. Change --port or --host."
        ) from error
    return listener


def _fit_open_files(settings: Settings) -> Settings:
    """Raise the limit on open files as far as streams need, or cap streams to fit it."""
    reserved = limits.CONNECTIONS_PER_WORKER + _OTHER_FILES
    wanted = settings.max_streams + reserved
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    if allowed == wanted:
        return settings
    streams = max(allowed - reserved, min(settings.max_streams, allowed // 4))
    log.warning("Only %d open files are allowed, so a worker takes %d streams.", allowed, streams)
    return replace(settings, max_streams=streams)


class _Application(BaseApplication):
    def __init__(self, options: dict[str, Any], load: Callable[[], Any]) -> None:
        self._options, self._load = options, load
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self._load()


class _Master(Arbiter):
    def __init__(self, application: BaseApplication, store: EmbeddedStore | None) -> None:
        self._store = store
        # Not under nohup.
        self._stops_at_hang_up = signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN
        super().__init__(application)

    def manage_workers(self) -> None:
        if self._store:
            self._store.tend()
        super().manage_workers()

    def handle_hup(self) -> None:
        # gunicorn would reload, and so outlive its terminal.
        if self._stops_at_hang_up:
            self.handle_term()

    def handle_int(self) -> None:
        # Fly and Ctrl-C both stop with SIGINT, on which gunicorn would drop requests.
        self.handle_term()


class _JsonLogger(glogging.Logger):
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = [json_handler()]
