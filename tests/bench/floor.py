"""The baseline: a bare Flask route doing one Redis GET, served as the product is."""

import os

from cipherday.server.master import serve
from cipherday.settings import load_settings


def create_app(settings=None):
    # Imported late, as the product's are: gevent must patch first.
    import redis
    from flask import Flask

    app = Flask(__name__)
    store = redis.Redis.from_url(os.environ["REDIS_URL"])

    @app.get("/healthz")
    def read():
        return store.get("floor") or b"ok"

    return app


if __name__ == "__main__":
    serve(load_settings(), "127.0.0.1", create_app)
