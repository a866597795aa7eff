"""The key behind daily codes and repeatable ids."""

from cipherday.usecases.services import Services


def server_secret(services: Services) -> bytes:
    # Not kept in the worker: workers would disagree if Redis were ever emptied.
    secrets = services.store.secrets
    secret = services.settings.secret or secrets.get("daily")
    return (secret or secrets.add("daily", services.rng.randbytes(32).hex())).encode()
