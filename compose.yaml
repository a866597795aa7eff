name: cipherday

services:
  web:
    build: .
    # On loopback, for a proxy that holds your certificate.
    ports: ["127.0.0.1:8000:8000"]
    environment:
      REDIS_URL: redis://redis:6379
    depends_on: [redis]
    restart: unless-stopped
    stop_grace_period: 30s
    mem_limit: 512m
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 30s
      start_period: 10s

  redis:
    image: valkey/valkey:8
    command: valkey-server --appendonly yes --maxmemory 256mb --maxmemory-policy noeviction
    volumes: ["data:/data"]
    restart: unless-stopped

volumes:
  data:
