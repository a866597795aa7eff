services:
  - type: web
    name: cipherday
    runtime: docker
    # 512 MB.
    plan: starter
    healthCheckPath: /healthz
    maxShutdownDelaySeconds: 30
    envVars:
      - key: REDIS_URL
        fromService:
          type: keyvalue
          name: cipherday-store
          property: connectionString
      - key: CIPHERDAY_SECRET
        generateValue: true
      - key: CIPHERDAY_METRICS_TOKEN
        generateValue: true
      # Requests pass through Cloudflare, whose address comes last in X-Forwarded-For.
      - key: CIPHERDAY_CLIENT_IP_HEADER
        value: CF-Connecting-IP
      - key: WEB_CONCURRENCY
        value: "2"

  - type: keyvalue
    name: cipherday-store
    # The free plan does not persist.
    plan: starter
    persistenceMode: journal-snapshot
    maxmemoryPolicy: noeviction
    ipAllowList: []
